/* What the files behind declare.h share: the state of a unit's declarations, and the steps of declaring something. */
#ifndef SHC_SEMA_GLSL_DECLARATIONS_DRAFT_H
#define SHC_SEMA_GLSL_DECLARATIONS_DRAFT_H

#include "sema/glsl/declarations/declarations.h"

/* A row of a table says with this when its feature exists. */
typedef struct Availability {
    uint16_t desktop; /* the first version that has it, or NEVER */
    uint16_t es;
    Extension extensions[5]; /* any of which provides it otherwise; ends in NO_EXTENSION */
} Availability;

/* The Availability of what only extensions provide. */
#define WITH(...)                                                                                                      \
    {                                                                                                                  \
        NEVER, NEVER,                                                                                                  \
        {                                                                                                              \
            __VA_ARGS__                                                                                                \
        }                                                                                                              \
    }

static inline bool glsl_require_available(Glsl *glsl, Location at, const Availability *availability,
                                          const char *feature)
{
    /* A row that says nothing is always available. */
    if (!availability->desktop && !availability->es && !availability->extensions[0])
        return true;
    return glsl_require(glsl, at, availability->desktop, availability->es, availability->extensions, feature);
}

/* All that a list of qualifiers says. */
typedef struct Written {
    Qualifiers qualifiers;
    Modes modes;                        /* the layout qualifiers that describe the whole stage */
    const char *mode_name;              /* the first of those that no built-in variable takes, or NULL */
    const QualifierSyntax *instruction; /* spirv_instruction(...) */
    uint32_t image_size;                /* size4x32 and its kin, as a format that ignores the scalar type */
    SpirvAnnotation *decorations;       /* the list that `qualifiers` points at */
} Written;

/* A variable, a block or a member on its way to being declared. */
typedef struct Draft {
    Location at;
    Name *name;
    const Type *type;
    Qualifiers qualifiers;
} Draft;

typedef struct PrecisionChange {
    uint32_t key;
    uint32_t depth;
    Precision previous;
} PrecisionChange;

/* What `layout(...) uniform;` and the like have said so far. */
typedef struct LayoutDefaults {
    uint8_t packing;
    uint8_t matrix;
} LayoutDefaults;

typedef struct GlslDeclarations {

    VECTOR(Symbol *) vertex_arrays; /* those that the stage's layout sizes */
    uint32_t record_depth;          /* how many struct or block bodies are open */
    Map struct_depths;              /* record: how many levels of structs and arrays it has, if more than one */

    uint32_t stated_defaults; /* a bit for float and one for int, once a precision statement has named them */
    Map precisions;           /* each default that a precision statement has set */
    VECTOR(PrecisionChange) precision_changes;

    LayoutDefaults uniform_defaults;
    LayoutDefaults buffer_defaults;
    LayoutDefaults shared_defaults;
    uint32_t stream;
    uint32_t xfb_buffer;
    uint32_t xfb_strides_stated; /* a bit for each buffer */

    Map block_names;     /* name: a bit for each Storage that has a block of the name */
    Map record_variants; /* the copies of structs that blocks' layouts have made */
    Map occupied;        /* locations, transform feedback bytes and atomic counter bytes */
    Map counter_offsets; /* binding: where its next atomic counter goes */
    Map constant_ids;
    Map builtin_aggregates; /* the symbol of each built-in block or struct so far */
    Map implicit_blocks;    /* those that relaxed Vulkan rules make */
    Map opaque_parts;       /* a loose uniform's name, or a parameter: the variables for its opaque members */
} GlslDeclarations;

static inline bool glsl_at_global_scope(const Glsl *glsl)
{
    return scope_depth(&glsl->sema) == GLOBAL_DEPTH;
}

static inline const Resources *glsl_resources(const Glsl *glsl)
{
    return &glsl->sema.settings->resources;
}

static inline bool storage_is_memory(Storage storage)
{
    return storage == STORAGE_UNIFORM || storage == STORAGE_BUFFER;
}

static inline bool storage_is_ray_data(Storage storage)
{
    return storage >= STORAGE_PAYLOAD && storage <= STORAGE_HIT_OBJECT_ATTRIBUTE_EXT;
}

static inline bool name_is_reserved(const Name *name)
{
    return strncmp(name->text, "gl_", strlen("gl_")) == 0;
}

static inline bool storage_is_varying(Storage storage)
{
    return storage == STORAGE_INPUT || storage == STORAGE_OUTPUT;
}

/* The qualifiers of the buffer_type block that declared the type, or NULL for any other. */
static inline const Qualifiers *buffer_type_qualifiers(const Type *type)
{
    return type->kind == TYPE_STRUCT ? type->record->extra : NULL;
}

/* Reports the error if the condition holds, and returns the condition. */
static inline bool glsl_forbid(Glsl *glsl, bool condition, Location at, const char *token, const char *message)
{
    if (condition)
        report_error(glsl->context, at, token, "%s", message);
    return condition;
}

static inline bool draft_forbid(Glsl *glsl, const Draft *draft, bool condition, const char *message)
{
    return glsl_forbid(glsl, condition, draft->at, draft->name ? draft->name->text : "", message);
}

/* qualifier.c */
/* `in`, `out` and `inout` become the parameter storages. */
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

/* layout_check.c */
void glsl_check_layout_storage(Glsl *glsl, Location at, const Qualifiers *qualifiers);
/* For a member, a variable or a block. Claims its locations and transform feedback bytes. */
void glsl_check_layout(Glsl *glsl, const Draft *draft);
/* The same, and what holds only for whole variables and blocks. */
void glsl_check_format(Glsl *glsl, const Draft *draft);
void glsl_check_object_layout(Glsl *glsl, const Draft *draft);

/* occupancy.c: each reports an overlap. */
void glsl_claim_locations(Glsl *glsl, const Draft *draft);
void glsl_claim_xfb(Glsl *glsl, const Draft *draft);
/* Gives an atomic counter its offset. */
void glsl_claim_counter(Glsl *glsl, Draft *draft);

/* stage_layout.c */
void glsl_defaults_start(Glsl *glsl);
/* A declaration of qualifiers alone. */
void glsl_declare_defaults(Glsl *glsl, Location at, const Written *written);
/* Gives an output the current stream and transform feedback buffer, where it states none. */
void glsl_inherit_output_defaults(Glsl *glsl, Qualifiers *qualifiers);
void glsl_set_xfb_stride(Glsl *glsl, Location at, uint32_t buffer, uint32_t stride);
/* Sets a mode, unless it has another value already. */
bool glsl_set_mode(Glsl *glsl, Location at, ModeKey key, uint32_t value);
void glsl_finish_stage(Glsl *glsl);

/* default_precision.c */
void glsl_declare_precision(Glsl *glsl, const Decl *declaration);
/* Call for each precision qualifier outside a precision statement. */
void glsl_note_precision(Glsl *glsl, Location at);
/* Checks a stated precision, or applies the default. */
void glsl_settle_precision(Glsl *glsl, Location at, const Type *type, Qualifiers *qualifiers);

/* type_syntax.c */
/* The type with the dimensions around it. Unsized ones that it had are copied, so each variable has its own. */
const Type *glsl_array_type(Glsl *glsl, const Type *element, const ArraySyntax *dimensions);
/* An array size or a type parameter, of at least `minimum`. After an error it is 1. */
Extent glsl_extent(Glsl *glsl, const Expr *size, uint32_t minimum, const char *what);
/* How many elements all its dimensions have, saturating; an unsized one counts as 1. */
uint32_t glsl_element_count(const Type *type);
/* Reports an array with any unsized dimension. */
void glsl_require_sizes(Glsl *glsl, Location at, const Type *type);
/* Reports a void variable or member, which gets the error type. */
void glsl_check_void(Glsl *glsl, Draft *draft);
/* Reports 8- and 16-bit types where only their storage extensions are on. */
void glsl_check_small_types(Glsl *glsl, Location at, const Type *type);
/* The members of a struct or block, with their qualifiers as written and their precisions. */
Record *glsl_record(Glsl *glsl, const RecordSyntax *syntax, bool is_block);

/* type_parameters.c */
/* A keyword type with its <arguments>. */
const Type *glsl_parameterized_type(Glsl *glsl, const TypeSyntax *syntax);

/* interface_check.c */
/* The types and qualifiers that each storage class and stage allow a global. */
void glsl_check_global(Glsl *glsl, Location at, const Type *type, const Qualifiers *qualifiers);
/* Whether no input or output may hold the type. */
bool glsl_cannot_vary(const Type *type);
/* Where opaque and cooperative types may live. */
void glsl_check_residence(Glsl *glsl, const Draft *draft);
void glsl_check_array(Glsl *glsl, const Draft *draft);
void glsl_check_array_sizes(Glsl *glsl, const Draft *draft, bool may_be_unsized);

/* vertex_array.c */
/* Reports an input or output that lacks its dimension for vertices, and sizes those that need no layout. */
void glsl_shape_vertex_array(Glsl *glsl, const Draft *draft);
/* If the stage's layout sizes the variable, it does so from now on. */
void glsl_track_vertex_array(Glsl *glsl, Symbol *symbol);
void glsl_fit_vertex_array(Glsl *glsl, Location at, const Symbol *symbol);
void glsl_fit_vertex_arrays(Glsl *glsl, Location at);
/* Checks and sizes the dimension for views of a perviewNV variable or member. */
void glsl_size_view_dimension(Glsl *glsl, const Draft *draft, bool is_member);

/* variable.c */
/* Whether the current scope cannot declare the name again. */
bool glsl_name_is_taken(Glsl *glsl, const Name *name);
/* Binds a new variable in the current scope. NULL after reporting that the name is taken. */
Symbol *glsl_bind_variable(Glsl *glsl, const Draft *draft);
/* glslang takes a global such as `precise float x` for a temporary, and gives it to one function. It stays one only
   while no function but main uses it. */
void glsl_keep_global(Glsl *glsl, Symbol *symbol);
void glsl_add_linkage(Glsl *glsl, Symbol *symbol);
/* A second declaration of an array, which may size it. */
void glsl_redeclare_array(Glsl *glsl, Symbol *symbol, const Draft *draft);
/* Changes a variable's qualifiers or, for a member of a block with no instance name, the member's. */
void glsl_requalify(Glsl *glsl, Symbol *symbol, const Qualifiers *qualifiers);

/* initializer.c */
/* The analysed initializer, whose sizes the draft's type takes where it has none; NULL for `{}`. */
Node *glsl_read_initializer(Glsl *glsl, const Expr *initializer, Draft *draft);
/* Gives a constant or a uniform its value, or returns the assignment that initializes any other variable. */
Node *glsl_initialize(Glsl *glsl, Location at, Symbol *symbol, Node *value);

/* block.c */
void glsl_declare_block(Glsl *glsl, const Decl *declaration);
/* The type of the buffer references of that name, declared now if need be; NULL after an error. */
const Type *glsl_declare_reference(Glsl *glsl, Location at, Name *name, const Qualifiers *qualifiers);
/* The type of a member of a heap that is written as a buffer_reference block with no name. */
const Type *glsl_inline_block(Glsl *glsl, const Decl *declaration);
/* Reports a member whose stream or transform feedback buffer is not its block's. */
void glsl_check_member_stream(Glsl *glsl, const Draft *member, const Qualifiers *block);
/* Names the block "anon@N". */
void glsl_name_anonymous(Glsl *glsl, Symbol *block);
/* A symbol for a member of such a block. */
Symbol *glsl_member_symbol(Glsl *glsl, Symbol *block, uint32_t index);

/* block_layout.c: each changes the members' qualifiers, and may move a qualifier from the block to them. */
void glsl_assign_locations(Glsl *glsl, Draft *block, Record *record);
void glsl_assign_xfb_offsets(Glsl *glsl, Qualifiers *block, Record *record);
void glsl_assign_offsets(Glsl *glsl, const Qualifiers *block, Record *record);
/* For SPIR-V, where members may come in any order. `block` has the defaults of its storage. */
void glsl_check_stated_offsets(Glsl *glsl, const Qualifiers *block, const Record *record);
void glsl_spread_layout(Glsl *glsl, const Qualifiers *block, Record *record);

/* builtin_variable.c */

/* The built-in block of that name and storage, declared now if need be; or NULL. */
Symbol *glsl_builtin_block(Glsl *glsl, const Name *block_name, Storage storage);
/* Makes a built-in, or the block that it is a member of, the unit's own to change. The first call says whether
   it is a linker object. */
void glsl_adopt_builtin(Glsl *glsl, Symbol *symbol, bool is_listed);
bool glsl_is_adopted(const Symbol *symbol);
void glsl_builtins_finish(Glsl *glsl);

/* redeclare.c */
/* The built-in variable that the declaration redeclares, or NULL if it is not one that may be. */
Symbol *glsl_redeclare_variable(Glsl *glsl, const Draft *draft, const Written *written);
void glsl_redeclare_block(Glsl *glsl, Draft *block, Record *record);
/* `invariant name;` and its kin. */
void glsl_add_qualifiers(Glsl *glsl, const Declarator *declarator, const Qualifiers *added);
/* Reports an array size that passes the limit for the built-in of that name. */
void glsl_check_builtin_size(Glsl *glsl, Location at, const Name *name, uint32_t size);

/* spirv_intrinsics.c */
void glsl_read_spirv_qualifier(Glsl *glsl, const QualifierSyntax *syntax, Written *written);
void glsl_apply_spirv_instruction(Glsl *glsl, const QualifierSyntax *syntax, Function *function);
const Type *glsl_spirv_type(Glsl *glsl, const TypeSyntax *syntax);

/* relaxed.c */
/* Moves a loose uniform or an atomic counter into its implicit block; false if the variable is neither. */
bool glsl_relax_uniform(Glsl *glsl, Draft *draft, bool has_initializer);
/* Applies --set-block-storage. */
void glsl_override_backing(Glsl *glsl, const Name *block_name, Qualifiers *qualifiers);

/* relaxed_opaque.c */
/* Declares a uniform for each opaque member of a loose struct. */
void glsl_split_uniform(Glsl *glsl, const Draft *draft);
/* Makes the finished tree use those, and passes them to functions one by one. */
void glsl_split_opaque_members(Glsl *glsl);

#endif
