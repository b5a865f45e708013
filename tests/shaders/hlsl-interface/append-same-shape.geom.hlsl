// args: --dxc -spirv -T gs_6_0
// has: OpEmitVertex
struct In { float4 p : SV_Position; };
struct Out { float4 q : SV_Position; };
[maxvertexcount(1)] void main(point In v[1], inout PointStream<Out> s) { s.Append(v[0]); }
