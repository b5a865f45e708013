// args: -V --amb --aml --stb 4 --stb 20 1 --ssb 4 --sub 1 -H
// golden
#version 450
uniform texture2D first;
uniform texture2D unused;
uniform texture2D ruled_out;
layout(binding = 0) uniform sampler stated;
layout(set = 1) uniform texture2D other_set;
uniform Tint { vec4 tint; };
in mat2 turn;
in vec2 uv;
out vec4 colour;

void main()
{
    if (false)
        colour = texture(sampler2D(ruled_out, stated), uv);
    colour = texture(sampler2D(first, stated), turn * uv) * texture(sampler2D(other_set, stated), uv) * tint;
}
