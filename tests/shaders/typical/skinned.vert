// args: -V
// has: OpMatrixTimesVector
#version 450

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 texCoord;
layout(location = 3) in vec4 jointWeights;
layout(location = 4) in ivec4 jointIndices;

layout(set = 0, binding = 0) uniform Camera {
	mat4 projection;
	mat4 view;
	vec4 eye;
	vec4 sunDirection;
} camera;

layout(set = 1, binding = 0, std430) readonly buffer Skeleton {
	mat4 joints[];
};

layout(push_constant) uniform Draw {
	mat4 world;
	float inflation;
} draw;

layout(location = 0) out vec3 worldNormal;
layout(location = 1) out vec2 surfaceCoord;
layout(location = 2) out vec3 toEye;
layout(location = 3) out vec3 toSun;

void main()
{
	// Four joints move each vertex.
	mat4 skin = jointWeights.x * joints[jointIndices.x] + jointWeights.y * joints[jointIndices.y] +
		jointWeights.z * joints[jointIndices.z] + jointWeights.w * joints[jointIndices.w];
	vec4 placed = draw.world * skin * vec4(position + normal * draw.inflation, 1.0);
	worldNormal = normalize(transpose(inverse(mat3(draw.world * skin))) * normal);
	surfaceCoord = texCoord;
	toEye = camera.eye.xyz - placed.xyz;
	toSun = -camera.sunDirection.xyz;
	gl_Position = camera.projection * camera.view * placed;
}
