// args: -V -O --target-env vulkan1.3
// has: OpAbortKHR
// lacks: OpFunctionCall
#version 450
#extension GL_EXT_abort : require
layout(binding = 0) buffer Data { uint values[]; };

uint checked(uint value)
{
    if (value > 100u)
        abortEXT("too large: %u", value);
    return value * 2u;
}

void main()
{
    for (uint index = 0u; index < values[0]; index++)
        values[index + 1u] = checked(values[index + 1u]);
}
