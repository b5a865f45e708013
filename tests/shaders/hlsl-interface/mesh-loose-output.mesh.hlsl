// args: --dxc -spirv -T ms_6_5 -fspv-target-env=vulkan1.2
struct Corner { float4 position : SV_Position; };
[numthreads(1, 1, 1)] [outputtopology("triangle")]
void main(out vertices Corner corners[3], out indices uint3 faces[1],
          in payload Corner first, in payload Corner second, // error: only one payload
          out float shade : SHADE, // error: this stage takes and returns only system values
          out uint layer : SV_RenderTargetArrayIndex) // error: outputs are its vertices, primitives and indices
{
}
