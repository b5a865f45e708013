/* From the qualifiers as written, such as `layout(location = 1) flat highp in`, to Qualifiers and Modes. */
#ifndef SHC_SEMA_GLSL_DECLARATIONS_QUALIFIERS_H
#define SHC_SEMA_GLSL_DECLARATIONS_QUALIFIERS_H

#include "sema/glsl/declarations/draft.h"

/* Everything that one list of qualifiers states. */
typedef struct Written {
    Qualifiers qualifiers;
    Modes modes;                        /* the layout qualifiers that describe the whole stage */
    const char *mode_name;              /* for messages: the first that is only valid as `layout(...) in;` */
    const QualifierSyntax *instruction; /* spirv_instruction(...) */
    uint32_t image_size;                /* size4x32 and its kin, as a format that ignores the scalar type */
    SpirvAnnotation *decorations;       /* the list that `qualifiers` points at */
} Written;

/* qualifier.c */
/* `in`, `out` and `inout` are read as the storages of parameters; glsl_settle_storage corrects them elsewhere. */
void glsl_read_qualifiers(Glsl *glsl, const QualifierSyntax *list, Written *written);
/* Gives `in` and `out` their meaning outside a parameter list. */
void glsl_settle_storage(Glsl *glsl, Location at, Qualifiers *qualifiers);
void glsl_check_invariant(Glsl *glsl, Location at, const Qualifiers *qualifiers);
/* Reports layout qualifiers that belong in a declaration with no type. */
void glsl_forbid_modes(Glsl *glsl, Location at, const Written *written);

/* layout_qualifier.c */
void glsl_read_layout(Glsl *glsl, const Attribute *list, Written *written);
/* Gives an image the format that its size qualifier, if any, implies. */
void glsl_apply_image_size(const Written *written, Draft *draft);

/* default_precision.c */
Precision glsl_precision_of_word(QualifierWord word);
void glsl_declare_precision(Glsl *glsl, const Decl *declaration);
/* Call for each precision qualifier outside a precision statement. */
void glsl_note_precision(Glsl *glsl, Location at);
/* Checks a stated precision, or applies the default. */
void glsl_settle_precision(Glsl *glsl, Location at, const Type *type, Qualifiers *qualifiers);

/* spirv_intrinsics.c */
void glsl_read_spirv_qualifier(Glsl *glsl, const QualifierSyntax *syntax, Written *written);
void glsl_apply_spirv_instruction(Glsl *glsl, const QualifierSyntax *syntax, Function *function);

#endif
