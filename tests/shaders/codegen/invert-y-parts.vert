// args: -V --invert-y
// has: OpFNegate %float %\d+\n(.*\n){1,2}\s*OpReturn\n[\s\S]*OpFNegate %float %\d+\n(.*\n){1,2}\s*OpReturn\n
// lacks: OpFNegate[\s\S]*OpFNegate[\s\S]*OpFNegate
#version 450
layout(location = 0) in vec4 place;
void main()
{
    gl_Position = place;
    if (gl_Position.y > 0.0)
        return;
    gl_Position.y += 1.0;
}
