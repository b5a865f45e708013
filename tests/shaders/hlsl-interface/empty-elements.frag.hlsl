// args: -V -e main --amb
// fails: a buffer cannot hold an array of empty structs
struct Empty {};
cbuffer Frame { Empty gaps[2]; float4 tint; };
float4 main() : SV_Target { return tint; }
