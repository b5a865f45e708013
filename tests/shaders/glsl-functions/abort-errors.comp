// args: -V -C --target-env vulkan1.3
#version 450
#extension GL_EXT_abort : require
void main()
{
    abortEXT("%v2f", vec2(1.0));
    abortEXT("%f", float[](1.0)); // error: a number or a vector
}
