// args: -V -R --aml --amb
#version 450
struct Layer { float opacity; sampler2D maps[2]; };
uniform Layer layer;
uniform int which;
out vec4 color;
void main() { color = texture(layer.maps[which], vec2(0)); } // error: needs a constant index
