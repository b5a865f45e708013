// args: -V -e main
struct Point {
    float4 position : SV_Position;
    float inside : SV_InsideTessFactor; // error: belongs to the patch
};
[domain("tri")] [outputcontrolpoints(3)] Point main() { return (Point)0; }
