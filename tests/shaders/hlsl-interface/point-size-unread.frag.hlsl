// args: --dxc -spirv -T ps_6_0 -Od
// has: %in_var_TINT Location 0
// lacks: PointSize
struct Link { float4 at : SV_Position; [[vk::builtin("PointSize")]] float size : PSIZE; float tint : TINT; };
Link vertex() { Link link = (Link)0; link.size = 1; return link; }
float4 main(Link link) : SV_Target { return link.tint; }
