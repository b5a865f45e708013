#ifndef TILES_GLSL
#define TILES_GLSL
#extension GL_EXT_control_flow_attributes : enable
#extension GL_EXT_shader_16bit_storage : require

#if defined(WIDE) && WIDE > 1
#define TILE 64
#define ELEMENT float
#else
#define TILE 32
#define ELEMENT float16_t
#endif
#define DIVIDE_UP(a, b) (((a) + (b) - 1) / (b))

#ifdef QUANTIZED
struct Packet { float16_t scale; uint bits[4]; };
float unpack(Packet packet, uint at) { return float(packet.scale) * float(packet.bits[at / 8] >> (at % 8 * 4) & 0xF); }
#endif

layout(push_constant) uniform Shape {
    uint rows; uint columns; uint row_stride; uint offset;
    float gain;
} shape;

uint index_of(const uint row, const uint column) {
    return shape.offset + row * shape.row_stride + column;
}

void split_index(uint index, out uint row, out uint column) {
    row = index / shape.columns;
    column = index - row * shape.columns;
}
#endif
