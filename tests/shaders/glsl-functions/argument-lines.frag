// args: -V -g
// golden
#version 450
layout(binding=0) uniform sampler2D s;
layout(location=0) in vec2 p;
layout(location=0) out vec4 c;
void main(){
    c=textureLod(s,
        p,
        p.x
        );
    c=max(c,
    c
        );
    c.xy=textureSize(
        s,
        0
        );
}
