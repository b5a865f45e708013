#version 450

layout(binding = 0) uniform sampler2D albedo;
layout(binding = 1) uniform Light {
    vec3 direction;
    float ambient;
};

layout(location = 0) in vec2 uv;
layout(location = 1) in vec3 normal;
layout(location = 0) out vec4 color;

void main()
{
    float lit = clamp(dot(normalize(normal), -direction), 0.0, 1.0) + ambient;
    color = texture(albedo, uv) * lit;
}
