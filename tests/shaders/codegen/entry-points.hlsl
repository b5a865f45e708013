// args: -V --target-env vulkan1.2 --entry draw:vert --entry shade:frag --emit-point-size
// has: OpEntryPoint Vertex %draw "draw" (?=.*%gain)(?=.*%gl_PointSize)(?!.*%picture)
// has: OpEntryPoint Fragment %shade "shade" (?=.*%gain)(?=.*%picture)(?!.*%gl_PointSize)
struct Pair { float first, second; };
Pair pair() { Pair made = {2, 3}; return made; }
static float2 both = (float2)pair();
static float gain = both.x;
Texture2D picture : register(t0);
float4 scale(float4 value) { return value * gain; }
float4 draw(float4 position : POSITION) : SV_Position { return scale(position); }
float4 shade() : SV_Target { return scale(picture.Load(int3(0, 0, 0))); }
