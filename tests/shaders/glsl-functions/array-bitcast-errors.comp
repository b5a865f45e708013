#version 450
#extension GL_QCOM_cooperative_matrix_conversion : require
// args: -V --target-env vulkan1.3
void main()
{
    double wide[1];
    float narrow[2];
    bitcastQCOM(wide, narrow); // error: must hold int, uint, float or float16_t
}
