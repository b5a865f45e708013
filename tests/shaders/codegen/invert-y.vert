// args: -V --invert-y -i -H
// golden
#version 450
layout(location = 0) in vec4 place;
void main()
{
    gl_Position = vec4(1.0);
    if (place.w > 0.0) {
        gl_Position = place;
    }
}
