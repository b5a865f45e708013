// args: -V -e main
// has: Flat
float4 main(float id : SV_PrimitiveID) : SV_Target { return id; }
