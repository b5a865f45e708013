// args: -V -e main -Od -i -H
// golden
struct Point { float height : HEIGHT; };
struct Levels { float edge[2] : SV_TessFactor; float bias : BIAS; };

[domain("isoline")]
float4 main(Levels levels, float2 along : SV_DomainLocation, const OutputPatch<Point, 2> points) : SV_Position
{
    return points[1].height;
}
