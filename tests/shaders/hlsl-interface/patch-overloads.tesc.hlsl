// args: --dxc -spirv -T hs_6_0
// has: BuiltIn TessLevelOuter
struct Point { float3 p : P; };
struct Levels { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; };
float levels() { return 2; }
Levels levels(InputPatch<Point, 3> points) { return (Levels)levels(); }
float levels(float scale) { return scale; }

[domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")] [outputcontrolpoints(3)]
[patchconstantfunc("levels")]
Point main(InputPatch<Point, 3> points, uint index : SV_OutputControlPointID) { return points[index]; }
