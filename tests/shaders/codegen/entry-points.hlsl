// args: -V --target-env vulkan1.2 --entry draw:vert --entry shade:frag --emit-point-size
// has: OpEntryPoint Vertex %draw "draw" (?=.*%gain)(?=.*%gl_PointSize)(?!.*%picture)
// has: OpEntryPoint Fragment %shade "shade" (?=.*%gain)(?=.*%picture)(?!.*%gl_PointSize)
static float gain = 2;
Texture2D picture : register(t0);
float4 scale(float4 value) { return value * gain; }
float4 draw(float4 position : POSITION) : SV_Position { return scale(position); }
float4 shade() : SV_Target { return scale(picture.Load(int3(0, 0, 0))); }
