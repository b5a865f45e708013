// args: -V -e main --amb
// has: \A(?![\s\S]*OpFunctionCall %\S+ %_main[\s\S]*OpFunctionCall %\S+ %_main)
RWStructuredBuffer<uint> visits;
struct Point { float height : HEIGHT; };

void levels(OutputPatch<Point, 3> points, out float edge[3] : SV_TessFactor, out float inside : SV_InsideTessFactor)
{
    edge[0] = edge[1] = edge[2] = inside = points[2].height;
}

[domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")]
[outputcontrolpoints(3)] [patchconstantfunc("levels")]
Point main(InputPatch<Point, 3> points, uint id : SV_OutputControlPointID)
{
    InterlockedAdd(visits[0], 1);
    return points[id];
}
