// args: --dxc -spirv -T ps_6_0 -WX -Wno-effects-syntax
// has: OpConstant %float 3
float main() : SV_Target
{
    BlendState blend { BlendEnable[0] = FALSE; };
    return 3;
}
