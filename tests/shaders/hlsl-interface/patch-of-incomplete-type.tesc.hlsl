// args: -V -e main -C
struct Point;

void levels(OutputPatch<Point, 3> points, // error: is incomplete
            out float edge[3] : SV_TessFactor, out float inside : SV_InsideTessFactor)
{
    edge[0] = edge[1] = edge[2] = inside = 1;
}

[domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")]
[outputcontrolpoints(3)] [patchconstantfunc("levels")]
float4 main(InputPatch<float4, 3> points : POINT, uint id : SV_OutputControlPointID) : POINT { return points[id]; }
