// args: -V -e main
void unreached() { discard; }
void reached() { discard; } // error: is not available in a vertex shader
float4 main() : SV_Position
{
    reached();
    return 0;
}
