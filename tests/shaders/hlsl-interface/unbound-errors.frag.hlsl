// args: -V -e main --amb -C
struct Draw { float4 tint; };
float4 main(layout(push_constant) ConstantBuffer<Draw> draws[2], // error: a push constant or shader record cannot be
            layout(push_constant) Texture2D image) : SV_Target // error: a push constant or shader record cannot be
{
    return 0;
}
