// args: -V -R --aml --amb -i -H
// golden
#version 450
struct Layer { float opacity; sampler2D maps[2]; };
uniform Layer layer;
uniform vec2 uv;
layout(binding = 3) uniform atomic_uint drawn;
out vec4 color;
vec4 shade(Layer given) { return texture(given.maps[1], uv) * given.opacity; }
void main() { atomicCounterIncrement(drawn); color = shade(layer); }
