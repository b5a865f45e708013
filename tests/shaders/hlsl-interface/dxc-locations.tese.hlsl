// args: --dxc -spirv -T ds_6_0
// has: OpDecorate %in_var_BIAS Location 0
// has: OpDecorate %in_var_HEIGHT Location 1
// has: OpDecorate %in_var_UV Location 2
// has: BuiltIn PrimitiveId
struct Point { float2 uv[2] : UV; float height : HEIGHT; };
struct Levels { float edge[4] : SV_TessFactor; float inside[2] : SV_InsideTessFactor; float bias : BIAS; };

[domain("quad")]
float4 main(OutputPatch<Point, 4> points, Levels levels, uint id : SV_PrimitiveID) : SV_Position
{
    return points[id].height + levels.bias;
}
