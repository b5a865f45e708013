/* DXC's inline SPIR-V, by which a shader declares instructions, types, decorations and built-ins that the language
   lacks:

     [[vk::ext_capability(64), vk::ext_instruction(342)]]
     uint countLanes(uint scope, [[vk::ext_literal]] uint operation, uint4 ballot);

   It becomes the same tree as GLSL's GL_EXT_spirv_intrinsics. The code is in spirv/. */
#ifndef SHC_SEMA_HLSL_INLINE_SPIRV_H
#define SHC_SEMA_HLSL_INLINE_SPIRV_H

#include "sema/hlsl/hlsl.h"

/* Whether vk::NAME is a class template that hlsl_vulkan_type makes: vk::SpirvType, vk::SampledTexture2D and so on. */
bool hlsl_is_vulkan_type(const Name *name);
/* `step` is the name after the vk::, with its arguments. */
HlslDeclared hlsl_vulkan_type(Hlsl *hlsl, const Path *step);

bool hlsl_spirv_is_attribute(const Attribute *attribute);
/* A decoration, capability or extension joins the declaration's Qualifiers.decorations; the functions below read the
   other attributes. */
void hlsl_spirv_attribute(Hlsl *hlsl, HlslDeclared *declared, const Attribute *attribute);
/* The capabilities and extensions alone. A member's decorations count only in a buffer or on a stage's variable. */
const SpirvAnnotation *hlsl_spirv_needs(Hlsl *hlsl, const SpirvAnnotation *annotations);
/* Whether one of the decorations is BuiltIn. */
bool hlsl_spirv_is_builtin(const Qualifiers *qualifiers);
void hlsl_spirv_alias(Hlsl *hlsl, HlslDeclared *declared, const Attribute *attributes);
/* `annotated` has been through hlsl_annotate. Returns true if it has declared the variable, which is a built-in or has
   a storage class of its own. */
bool hlsl_spirv_variable(Hlsl *hlsl, const Declarator *declarator, const HlslDeclared *annotated,
                         const Attribute *attributes);
/* Call with each new signature. It may make the function an instruction. */
void hlsl_spirv_declare_function(Hlsl *hlsl, const Decl *declaration, Function *function);
/* Call with each definition, once its signature is plain. */
void hlsl_spirv_define_function(Hlsl *hlsl, const Decl *declaration, Function *function, bool is_entry_point);
/* The attributes of an expression statement, as on a call of vk::ext_execution_mode. */
void hlsl_spirv_statement(Hlsl *hlsl, const Attribute *attributes);

/* The call of a function that is an instruction. The arguments are converted already, but for those by reference. */
Node *hlsl_spirv_instruction(Hlsl *hlsl, Location at, Function *function, Node **arguments, uint32_t count);
/* The length of a cooperative matrix, whose instruction takes a type as its operand. */
Node *hlsl_spirv_matrix_length(Hlsl *hlsl, Location at, const Type *matrix);
/* vk::ext_execution_mode and vk::ext_execution_mode_id. The first argument is the mode. */
Node *hlsl_spirv_execution_mode(Hlsl *hlsl, Location at, SpirvOperandForm form, Node **arguments, uint32_t count);
/* Gives each entry point the execution modes that it reaches. */
void hlsl_spirv_finish(Hlsl *hlsl);

#endif
