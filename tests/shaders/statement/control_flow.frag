// args: -V --target-env vulkan1.2 -i -H
// golden
#version 450
#extension GL_EXT_control_flow_attributes2 : require
#extension GL_EXT_control_flow_attributes : require
layout(location = 0) flat in int choice;
layout(location = 0) out float result;
void main()
{
    [[unroll, max_iterations(4)]] for (int i = 0; i < choice; i++) {
        [[flatten]] if (i == 1) continue; else if (i == 2) break; else result++;
    }
    while (bool more = result < 4) result *= 2;
    do { } while (--result > 8);
    [[dont_flatten]] switch (choice) {
    case 1:
    case 2: result = 0;
    default: discard;
    }
}
