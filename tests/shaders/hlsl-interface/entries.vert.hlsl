// args: -V --entry place:vert --entry paint:frag
// has: OpEntryPoint Vertex %\S+ "place"
// has: OpEntryPoint Fragment %\S+ "paint"
// has: OpDecorate %_entryPointOutput_uv Location 0
// has: OpDecorate %shaded_uv Location 0
// has: OpDecorate %shaded_clip BuiltIn FragCoord
struct Shaded { float4 clip : SV_Position; float2 uv : TEXCOORD; };

Shaded place(float4 corner : POSITION) { return (Shaded)corner.x; }
float4 paint(Shaded shaded) : SV_Target { return shaded.uv.xyxy; }
