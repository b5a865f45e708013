// args: -G --amb --aml --uniform-base 3 -ugain:40 -H
// golden
#version 450
uniform sampler2D layers[3];
uniform sampler2D mask;
uniform vec2 offsets[2];
uniform float gain;
out vec4 colour;

void main()
{
    colour = texture(layers[1], offsets[1]) * texture(mask, offsets[0]) * gain;
}
