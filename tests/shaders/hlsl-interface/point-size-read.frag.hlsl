// args: --dxc -spirv -T ps_6_0
struct Link { [[vk::builtin("PointSize")]] float size : PSIZE; };
float4 main(Link link) : SV_Target
{
    return link.size; // error: cannot read PointSize
}
