// args: -V -H
// golden
#version 450
#extension GL_EXT_control_flow_attributes : require
layout(location = 0) flat in int mode;
layout(location = 0) out float level;
float pick(int key)
{
    [[flatten]] switch (key) {
    case 1: level += 1.0;
    default: return level;
    case 2:
    case 3: break;
    }
    if (key > 3) return 1.0; else return 2.0;
    level = 9.0;
}
void main()
{
    [[unroll]] for (int at = 0; at < 4 && pick(at) > 0.0; at++) {
        if (at == mode) continue;
        else if (at > mode || mode < 0) discard;
        level = at > 1 ? pick(mode) : level;
    }
    do return; while (mode > 0);
}
