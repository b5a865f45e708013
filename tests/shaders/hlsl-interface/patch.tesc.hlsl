// args: -V -e main -Od -i -H
// golden
struct Point { float height : HEIGHT; };
struct Levels { float edge[2] : SV_TessFactor; float bias : BIAS; };

Levels levels(InputPatch<Point, 2> points, uint id : SV_PrimitiveID)
{
    Levels made;
    made.bias = points[1].height;
    return made;
}

[domain("isoline")] [partitioning("fractional_odd")] [outputtopology("line")]
[outputcontrolpoints(2)] [patchconstantfunc("levels")]
Point main(InputPatch<Point, 2> points, uint id : SV_OutputControlPointID)
{
    return points[id];
}
