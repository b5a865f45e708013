// args: --dxc -spirv -T gs_6_0 -Od
// has: OpDecorate %out_var_ID Stream 0
// has: OpDecorate %out_var_SV_Position Stream 1
// has: OpDecorate %out_var_AGE Stream 2
// has: OpEmitStreamVertex %uint_0
// has: OpEmitStreamVertex %uint_1
// has: OpEmitStreamVertex %uint_2
// has: OpEndStreamPrimitive %uint_1
// lacks: OpEmitVertex|OpEndPrimitive
struct Drawn { float4 at : SV_Position; uint id : ID; };
struct Kept { float age : AGE; };

void put(inout PointStream<Drawn> stream, Drawn vertex) { stream.Append(vertex); }

[maxvertexcount(3)]
void main(point Drawn v[1], inout PointStream<Drawn> near, inout PointStream<Drawn> far, inout PointStream<Kept> log)
{
    put(near, v[0]);
    put(far, v[0]);
    far.RestartStrip();
    log.Append((Kept)1);
}
