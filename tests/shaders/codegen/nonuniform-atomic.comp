// args: -V
// has: OpDecorate (%\d+) NonUniform[\s\S]*OpAtomicIAdd %uint \1
#version 450
#extension GL_EXT_nonuniform_qualifier : require
layout(binding = 0) buffer Tally { uint count; } tallies[];
void main() { atomicAdd(tallies[nonuniformEXT(gl_GlobalInvocationID.x)].count, 1u); }
