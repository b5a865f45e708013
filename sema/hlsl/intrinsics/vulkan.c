/* The intrinsics of inline SPIR-V. */
#include "sema/hlsl/inline_spirv.h"
#include "sema/hlsl/intrinsics/call.h"

/* The row's detail is the SpirvOperandForm. */
static Node *expand_execution_mode(IntrinsicCall *call)
{
    return hlsl_spirv_execution_mode(call->hlsl, call->at, call->row->detail, call->arguments, call->count);
}

static Node *expand_matrix_length(IntrinsicCall *call)
{
    const Type *matrix = hlsl_type_argument(call->hlsl, call->at, call->template_arguments).type;
    if (matrix->kind != TYPE_SPIRV)
        return type_is_error(matrix) ? node_error(call->arena, call->at) : call_error(call, "takes an inline type");
    return hlsl_spirv_matrix_length(call->hlsl, call->at, matrix);
}

/* clang-format off */
const Intrinsic vulkan_intrinsics[] = {
    INTRINSIC("vk::ext_execution_mode",    "void(uint, ...)", .expand = expand_execution_mode, .detail = SPIRV_LITERALS),
    INTRINSIC("vk::ext_execution_mode_id", "void(uint, ...)", .expand = expand_execution_mode, .detail = SPIRV_IDS),
    /* DXC's vk/khr/cooperative_matrix.h declares this one, and leaves it to the compiler. */
    INTRINSIC("__builtin_spv_CooperativeMatrixLengthKHR", "uint()", .expand = expand_matrix_length),
    {0},
};
/* clang-format on */
