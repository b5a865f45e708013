// The result is stored even where an expression of specialization constants sizes the target.
// args: -V --target-env vulkan1.3
// has: OpStore %floats %\d+
#version 450
#extension GL_QCOM_cooperative_matrix_conversion : require
layout(constant_id = 0) const uint size = 16;
void main()
{
    uint words[size / 2];
    float floats[size / 2];
    bitcastQCOM(words, floats);
}
