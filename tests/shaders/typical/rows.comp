// args: -V -O --target-env vulkan1.2 -DWIDE=1
// has: OpControlBarrier
#version 450
#extension GL_GOOGLE_include_directive : require
#include "tiles.glsl"

layout(local_size_x = TILE, local_size_y = 1, local_size_z = 1) in;
layout(binding = 0) readonly buffer Source { ELEMENT source[]; };
layout(binding = 1) writeonly buffer Target { float target[]; };
shared float sums[TILE];

void main() {
    const uint lane = gl_LocalInvocationID.x;
    uint row, first;
    split_index(gl_WorkGroupID.x * shape.columns, row, first);
    if (row >= shape.rows) {
        return;
    }
    float partial[4];
    [[unroll]] for (uint i = 0; i < 4; ++i) {
        partial[i] = 0.0f;
    }
    for (uint step = 0; step < DIVIDE_UP(shape.columns, 4 * TILE); step++) {
        [[unroll]] for (uint i = 0; i < 4; ++i) {
            const uint column = (step * 4 + i) * TILE + lane;
            const float value = column < shape.columns ? float(source[index_of(row, column)]) : 0.0f;
            partial[i] = fma(value, value, partial[i]);
        }
    }
    sums[lane] = partial[0] + partial[1] + partial[2] + partial[3];
    barrier();
    [[unroll]] for (int half_size = TILE / 2; half_size > 0; half_size >>= 1) {
        if (lane < half_size) {
            sums[lane] += sums[lane + half_size];
        }
        barrier();
    }
    const float scale = inversesqrt(sums[0] / float(shape.columns) + 1e-6) * shape.gain;
    for (uint column = first + lane; column < shape.columns; column += TILE) {
        target[index_of(row, column)] = scale * float(source[index_of(row, column)]);
    }
}
