// args: -V --target-env vulkan1.2 --amb --aml
// has: BuiltIn VertexIndex
#version 460 core

layout(location = 0) in vec2 corner;
layout(location = 1) in vec4 tint;
layout(binding = 0) uniform Panel {
    mat4 transform;
    vec2 size;
} panel;

layout(location = 0) out vec2 uv;
layout(location = 1) out vec4 color;

out gl_PerVertex {
    vec4 gl_Position;
};

void main()
{
    uv = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1);
    color = tint;
    gl_Position = panel.transform * vec4(corner.xy * panel.size, 0.0f, 1.0f);
}
