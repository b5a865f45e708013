// args: --dxc -spirv -T ps_6_0 -E main
// The offset is in sixteenths of a pixel.
// has: OpConstant %float 0\.25
// has: InterpolateAtOffset
float4 main(float4 color : COLOR) : SV_Target { return EvaluateAttributeSnapped(color, int2(4, 4)); }
