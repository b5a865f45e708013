// args: -V -e main
// has: OpDecorate %patch_shade Patch
struct Patch { float edges[3] : SV_TessFactor; centroid float shade : SHADE; };
[domain("tri")] float4 main(Patch patch) : SV_Position { return patch.shade; }
