// args: --dxc -spirv -T vs_6_0
// lacks: OpDPdx|OpKill|OpFwidth
static const bool is_pixel = false;

float slope(float x) { return ddx(x); }
float start() { return sin(3.0); }

float4 main(float4 position : POSITION) : SV_Position
{
    if (is_pixel)
        position.x = slope(position.y);
    if (!is_pixel)
        position.y += 1;
    else if (position.x > 0)
        discard;
    else
        position = fwidth(position);
    if (is_pixel) {
        static float kept = start();
        position += kept;
    }
    return position;
}
