/* The intrinsics that work on a value's bits: casts, counts, searches and packing. */
#include "sema/hlsl/intrinsics/call.h"

enum { WORD_BITS = 32, BYTE_BITS = 8, BYTE_MASK = 0xff };

static Node *expand_bit_cast(IntrinsicCall *call)
{
    return call_bit_cast(call, call->arguments[0], call->result->scalar);
}

static Node *join_double(IntrinsicCall *call)
{
    Node *words = node_list(call->arena, call->at, OP_CONSTRUCT, type_vector(SCALAR_UINT, 2), call->arguments, 2);
    return node_unary(call->arena, call->at, OP_UINT64_BITS_TO_DOUBLE, call->result, words);
}

static Node *expand_asdouble(IntrinsicCall *call)
{
    return call_by_parts(call, join_double);
}

static Node *expand_split_double(IntrinsicCall *call)
{
    Node *value = call_hold(call, call->arguments[0]);
    uint32_t count = value->type->rows;
    Node *halves[2][MAX_COMPONENTS];
    for (uint32_t index = 0; index < count; index++) {
        Node *component = call_part(call, value, index);
        Node *words = node_unary(call->arena, call->at, OP_UNPACK_DOUBLE_2X32, type_vector(SCALAR_UINT, 2), component);
        words = call_save(call, "@words", words);
        halves[0][index] = call_part(call, words, 0);
        halves[1][index] = call_part(call, words, 1);
    }
    for (uint32_t half = 0; half < 2; half++) {
        Node *words = call_assemble(call, type_scalar_or_vector(SCALAR_UINT, count), halves[half], count);
        call_run(call, call_assign(call, call->arguments[1 + half], words));
    }
    return NULL;
}

static Node *unpack_half(IntrinsicCall *call)
{
    const Type *pair = type_vector(SCALAR_FLOAT, 2);
    return call_part(call, node_unary(call->arena, call->at, OP_UNPACK_HALF_2X16, pair, call->arguments[0]), 0);
}

static Node *pack_half(IntrinsicCall *call)
{
    Node *value = call->arguments[0];
    Node *pair = node_list(call->arena, call->at, OP_CONSTRUCT, type_vector(SCALAR_FLOAT, 2),
                           NODES(value, call_filled(call, value->type, 0)));
    return node_unary(call->arena, call->at, OP_PACK_HALF_2X16, call->result, pair);
}

static Node *expand_f16tof32(IntrinsicCall *call)
{
    return call_by_parts(call, unpack_half);
}

static Node *expand_f32tof16(IntrinsicCall *call)
{
    return call_by_parts(call, pack_half);
}

/* Vulkan counts, searches and reverses only 32-bit integers. */
typedef struct Halves {
    Node *low;
    Node *high;
} Halves;

static Halves apply_to_halves(IntrinsicCall *call, Node *value)
{
    value = call_hold(call, call_as(call, value, SCALAR_UINT64));
    Node *high = call_with_constant(call, OP_SHIFT_RIGHT, value, WORD_BITS);
    return (Halves){call_unary(call, call->row->operation, call_as(call, value, SCALAR_UINT)),
                    call_unary(call, call->row->operation, call_as(call, high, SCALAR_UINT))};
}

static uint32_t argument_bits(const IntrinsicCall *call)
{
    return scalar_bits(call->arguments[0]->type->scalar);
}

static Node *zero_extended(IntrinsicCall *call, Node *value)
{
    return argument_bits(call) == WORD_BITS ? value : call_as(call, call_as(call, value, SCALAR_UINT16), SCALAR_UINT);
}

static Node *expand_countbits(IntrinsicCall *call)
{
    if (argument_bits(call) <= WORD_BITS)
        return call_as(call, call_unary(call, OP_BIT_COUNT, zero_extended(call, call->arguments[0])), SCALAR_UINT);
    Halves counts = apply_to_halves(call, call->arguments[0]);
    return call_binary(call, OP_ADD, counts.low, counts.high);
}

static Node *reverse_bits(IntrinsicCall *call)
{
    uint32_t bits = argument_bits(call);
    Scalar result = scalar_integer(bits, false);
    if (bits <= WORD_BITS) {
        Node *reversed = call_unary(call, OP_BITFIELD_REVERSE, zero_extended(call, call->arguments[0]));
        if (bits < WORD_BITS)
            reversed = call_with_constant(call, OP_SHIFT_RIGHT, reversed, WORD_BITS - bits);
        return call_as(call, reversed, result);
    }
    Halves reversed = apply_to_halves(call, call->arguments[0]);
    Node *high = call_with_constant(call, OP_SHIFT_LEFT, call_as(call, reversed.low, result), WORD_BITS);
    return call_binary(call, OP_OR, high, call_as(call, reversed.high, result));
}

static Node *expand_reversebits(IntrinsicCall *call)
{
    Node *reversed = reverse_bits(call);
    bool keeps_sign = call->hlsl->conventions.declared_bit_results;
    return keeps_sign ? hlsl_convert(call->hlsl, call->at, reversed, call->result) : reversed;
}

/* A half with no such bit gives -1, which is the least as a signed number and the greatest as an unsigned one. */
static Node *find_bit(IntrinsicCall *call)
{
    Node *value = call->arguments[0];
    bool is_signed = scalar_is_signed(value->type->scalar);
    Scalar result = scalar_integer(WORD_BITS, is_signed);
    if (argument_bits(call) <= WORD_BITS)
        return call_unary(call, call->row->operation, call_as(call, value, result));
    bool from_top = call->row->operation == OP_FIND_MSB;
    if (from_top && is_signed) {
        value = call_hold(call, value);
        value = call_binary(call, OP_XOR, value, call_with_constant(call, OP_SHIFT_RIGHT, value, 2 * WORD_BITS - 1));
    }
    Halves found = apply_to_halves(call, value);
    Scalar order = scalar_integer(WORD_BITS, from_top);
    Node *low = call_as(call, found.low, order);
    Node *high = call_as(call, call_with_constant(call, OP_OR, found.high, WORD_BITS), order);
    return call_as(call, call_builtin(call, from_top ? OP_MAX : OP_MIN, low->type, NODES(low, high)), result);
}

static Node *expand_firstbit(IntrinsicCall *call)
{
    Node *position = find_bit(call);
    return call->hlsl->conventions.declared_bit_results ? call_as(call, position, SCALAR_UINT) : position;
}

/* The bytes of a word, lowest first, as an int4 or a uint4. */
static Node *unpack_bytes(IntrinsicCall *call, Node *word, bool is_signed)
{
    Node *shifts[MAX_COMPONENTS];
    for (uint32_t index = 0; index < MAX_COMPONENTS; index++)
        shifts[index] = node_int(call->arena, call->at, (int32_t)(WORD_BITS - BYTE_BITS * (index + 1)));
    const Type *type = type_vector(scalar_integer(WORD_BITS, is_signed), MAX_COMPONENTS);
    Node *raised = call_binary(call, OP_SHIFT_LEFT, call_assemble(call, type, &word, 1),
                               call_assemble(call, type, shifts, MAX_COMPONENTS));
    return call_with_constant(call, OP_SHIFT_RIGHT, raised, WORD_BITS - BYTE_BITS);
}

static Node *expand_unpack(IntrinsicCall *call)
{
    Scalar scalar = call->result->scalar;
    return call_as(call, unpack_bytes(call, call->arguments[0], scalar_is_signed(scalar)), scalar);
}

static Node *pack_bytes(IntrinsicCall *call, Node *values)
{
    Node *bytes = call_hold(call, call_with_constant(call, OP_AND, call_as(call, values, SCALAR_UINT), BYTE_MASK));
    Node *word = call_part(call, bytes, 0);
    for (uint32_t index = 1; index < MAX_COMPONENTS; index++) {
        Node *byte = call_with_constant(call, OP_SHIFT_LEFT, call_part(call, bytes, index), BYTE_BITS * index);
        word = call_binary(call, OP_OR, word, byte);
    }
    return word;
}

static Node *expand_pack(IntrinsicCall *call)
{
    return pack_bytes(call, call->arguments[0]);
}

/* The row's detail is the least value of a byte. */
static Node *expand_pack_clamp(IntrinsicCall *call)
{
    Node *values = call->arguments[0];
    Node *least = call_filled(call, values->type, call->row->detail);
    Node *greatest = call_filled(call, values->type, call->row->detail + BYTE_MASK);
    return pack_bytes(call, call_builtin(call, OP_CLAMP, values->type, NODES(values, least, greatest)));
}

/* With plain arithmetic, which needs no device feature. */
static Node *expand_dot4add(IntrinsicCall *call)
{
    bool is_signed = scalar_is_signed(call->result->scalar);
    Node *left = unpack_bytes(call, call->arguments[0], is_signed);
    Node *right = unpack_bytes(call, call->arguments[1], is_signed);
    return call_binary(call, OP_ADD, call_builtin(call, OP_DOT, call->result, NODES(left, right)), call->arguments[2]);
}

/* Each component compares the reference with the source from one byte further on. Zero bytes of the reference do not
   count. */
static Node *expand_msad4(IntrinsicCall *call)
{
    Node *reference = call_hold(call, call_as(call, unpack_bytes(call, call->arguments[0], false), SCALAR_INT));
    Node *source = call_hold(call, call->arguments[1]);
    Node *counted = call_hold(call, call_as(call, call_as(call, reference, SCALAR_BOOL), SCALAR_INT));
    Node *sums[MAX_COMPONENTS];
    for (uint32_t index = 0; index < MAX_COMPONENTS; index++) {
        Node *window = call_part(call, source, 0);
        if (index) {
            Node *high =
                call_with_constant(call, OP_SHIFT_LEFT, call_part(call, source, 1), WORD_BITS - BYTE_BITS * index);
            window =
                call_binary(call, OP_OR, call_with_constant(call, OP_SHIFT_RIGHT, window, BYTE_BITS * index), high);
        }
        Node *bytes = call_as(call, unpack_bytes(call, window, false), SCALAR_INT);
        Node *distances = call_unary(call, OP_ABS, call_binary(call, OP_SUBTRACT, reference, bytes));
        sums[index] = call_builtin(call, OP_DOT, type_scalar(SCALAR_INT), NODES(distances, counted));
    }
    return call_binary(call, OP_ADD, call->arguments[2], call_assemble(call, call->result, sums, MAX_COMPONENTS));
}

/* Each pair of components is the low and the high word of one number. */
static Node *expand_add_uint64(IntrinsicCall *call)
{
    uint32_t count = call->result->rows;
    if (count % 2)
        return call_error(call, "takes a uint2 or a uint4, not '%s'", sema_spell(call->sema, call->result));
    Node *left = call_hold(call, call->arguments[0]);
    Node *sum = call_hold(call, call_binary(call, OP_ADD, left, call->arguments[1]));
    Node *words[MAX_COMPONENTS];
    for (uint32_t low = 0; low < count; low += 2) {
        words[low] = call_part(call, sum, low);
        Node *carry = call_as(call, call_binary(call, OP_LESS, words[low], call_part(call, left, low)), SCALAR_UINT);
        words[low + 1] = call_binary(call, OP_ADD, call_part(call, sum, low + 1), carry);
    }
    return call_assemble(call, call->result, words, count);
}

static Node *expand_color_to_bytes(IntrinsicCall *call)
{
    static const uint8_t bgra[] = {2, 1, 0, 3};
    const double just_over_255 = 255.001953;
    Node *scale = call_filled(call, type_scalar(SCALAR_FLOAT), just_over_255);
    Node *color = call_unfolded_swizzle(call, call->arguments[0], bgra, COUNT_OF(bgra));
    return call_as(call, call_binary(call, OP_MULTIPLY, scale, color), SCALAR_INT);
}

enum { BITS16 = INTEGERS16 | 1 << SCALAR_FLOAT16, BITS32 = INTEGERS32 | FLOAT32, UINTS = 1 << SCALAR_UINT };

/* clang-format off */
const Intrinsic bit_intrinsics[] = {
    INTRINSIC("asfloat",          "float#(T)",                           BITS32, .expand = expand_bit_cast),
    INTRINSIC("asint",            "int#(T)",                             BITS32, .expand = expand_bit_cast),
    INTRINSIC("asuint",           "uint#(T)",                            BITS32, .expand = expand_bit_cast),
    INTRINSIC("asuint",           "void(T, target uint#, target uint#)", DOUBLES, .expand = expand_split_double),
    INTRINSIC("asdouble",         "double#(T, T)",                       UINTS, .expand = expand_asdouble),
    INTRINSIC("asfloat16",        "half#(T)",                            BITS16, .expand = expand_bit_cast),
    INTRINSIC("asint16",          "short#(T)",                           BITS16, .expand = expand_bit_cast),
    INTRINSIC("asuint16",         "ushort#(T)",                          BITS16, .expand = expand_bit_cast),
    INTRINSIC("f16tof32",         "float#(T)",                           UINTS, .expand = expand_f16tof32),
    INTRINSIC("f32tof16",         "uint#(T)",                            FLOAT32, .expand = expand_f32tof16),

    INTRINSIC("countbits",        "uint#(T)",                            INTEGERS, OP_BIT_COUNT, expand_countbits),
    INTRINSIC("reversebits", "T(T)", INTEGERS, OP_BITFIELD_REVERSE, expand_reversebits),
    INTRINSIC("firstbithigh",     "T(T)",                                INTEGERS, OP_FIND_MSB, expand_firstbit),
    INTRINSIC("firstbitlow",      "T(T)",                                INTEGERS, OP_FIND_LSB, expand_firstbit),

    INTRINSIC("pack_u8",          "uint(uint4)",                         .expand = expand_pack),
    INTRINSIC("pack_s8",          "uint(int4)",                          .expand = expand_pack),
    INTRINSIC("pack_clamp_u8",    "uint(int4)",                          .expand = expand_pack_clamp),
    INTRINSIC("pack_clamp_s8", "uint(int4)", .expand = expand_pack_clamp, .detail = INT8_MIN),
    INTRINSIC("unpack_u8u32",     "uint4(uint)",                         .expand = expand_unpack),
    INTRINSIC("unpack_s8s32",     "int4(uint)",                          .expand = expand_unpack),
    INTRINSIC("unpack_u8u16",     "ushort4(uint)",                       .expand = expand_unpack),
    INTRINSIC("unpack_s8s16",     "short4(uint)",                        .expand = expand_unpack),
    INTRINSIC("dot4add_u8packed", "uint(uint, uint, uint)",              .expand = expand_dot4add),
    INTRINSIC("dot4add_i8packed", "int(uint, uint, int)",                .expand = expand_dot4add),
    INTRINSIC("msad4",            "uint4(uint, uint2, uint4)",           .expand = expand_msad4),
    INTRINSIC("AddUint64", "T(T, T)", UINTS | NO_MATRIX, .expand = expand_add_uint64),
    INTRINSIC("D3DCOLORtoUBYTE4", "int4(float4)",                        .expand = expand_color_to_bytes),
    {0},
};
/* clang-format on */
