// args: --dxc -spirv -T ps_6_0
// has: OpName \S+ "boxes"
// has: OpName \S+ "counter.var.boxes"
// has: OpName \S+ "type.RWStructuredBuffer.Box"
namespace scene {
template <typename T> struct Box { T content; };
RWStructuredBuffer<Box<float> > boxes;
}

float4 main() : SV_Target
{
    return scene::boxes[scene::boxes.IncrementCounter()].content;
}
