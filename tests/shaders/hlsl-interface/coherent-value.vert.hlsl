// args: -V -e main --amb
// lacks: Coherent
float4 main(globallycoherent uniform float4 corner) : SV_Position { return corner; }
