// args: -V -e main --amb
// has: OpImageTexelPointer
RWTexture2D<uint> counts;
[numthreads(8, 8, 1)] void main(uint3 id : SV_DispatchThreadID) { InterlockedAdd(counts[id], 1); }
