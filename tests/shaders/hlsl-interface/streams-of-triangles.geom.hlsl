// args: --dxc -spirv -T gs_6_0
struct V { float4 at : SV_Position; };
[maxvertexcount(3)]
void main(point V v[1], inout TriangleStream<V> first,
          inout PointStream<V> second) // error: each must be a PointStream
{
}
