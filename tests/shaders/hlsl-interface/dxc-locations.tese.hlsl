// args: --dxc -spirv -T ds_6_0
// has: OpDecorate %levels_bias Location 0
// has: OpDecorate %points_height Location 1
// has: OpDecorate %points_uv Location 2
// has: BuiltIn PrimitiveId
struct Point { float2 uv[2] : UV; float height : HEIGHT; };
struct Levels { float edge[4] : SV_TessFactor; float inside[2] : SV_InsideTessFactor; float bias : BIAS; };

[domain("quad")]
float4 main(OutputPatch<Point, 4> points, Levels levels, uint id : SV_PrimitiveID) : SV_Position
{
    return points[id].height + levels.bias;
}
