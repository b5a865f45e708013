/* What stands around a declaration: its semantic, register, packoffset, layout(...) and [[vk::...]] attributes. */
#include "sema/hlsl/inline_spirv.h"
#include "sema/hlsl/resources/state.h"

enum { REGISTER_BYTES = 16, COMPONENT_BYTES = 4, LARGEST_NUMBER = 1 << 27 };

const Notes *notes_of(const Qualifiers *qualifiers)
{
    static const Notes none;
    return qualifiers->extra ? qualifiers->extra : &none;
}

Notes *notes_edit(Hlsl *hlsl, Qualifiers *draft)
{
    Notes *notes = arena_clone(hlsl->arena, notes_of(draft));
    draft->extra = notes;
    return notes;
}

bool attribute_is(const Attribute *attribute, const char *space, const char *name)
{
    bool same_space = space ? name_is(attribute->space, space) : !attribute->space;
    return same_space && attribute->name && text_equal_ignoring_case(attribute->name->text, name);
}

static const char *attribute_token(const Attribute *attribute)
{
    return attribute->name ? attribute->name->text : "";
}

bool attribute_number(Hlsl *hlsl, const Attribute *attribute, uint32_t index, uint32_t *value)
{
    const Expr *argument = attribute->arguments;
    for (uint32_t skipped = 0; argument && skipped < index; skipped++)
        argument = argument->next;
    if (!argument) {
        report_error(hlsl->context, attribute->at, attribute_token(attribute), "expected an integer argument");
        return false;
    }
    int64_t number = 0;
    if (!hlsl_constant_integer(hlsl, argument, &number))
        return false;
    if (number < 0 || number > INT32_MAX) {
        report_error(hlsl->context, attribute->at, attribute_token(attribute), "must be from 0 to %d", INT32_MAX);
        return false;
    }
    *value = (uint32_t)number;
    return true;
}

const char *attribute_string(Hlsl *hlsl, const Attribute *attribute)
{
    const Expr *argument = attribute->arguments;
    if (argument && argument->kind == EXPR_LITERAL && argument->literal.scalar == SCALAR_NONE && !argument->next)
        return argument->literal.string;
    report_error(hlsl->context, attribute->at, attribute_token(attribute), "expected one string argument");
    return NULL;
}

static char upper_case(char character)
{
    return character >= 'a' && character <= 'z' ? (char)(character - 'a' + 'A') : character;
}

/* Vulkan attributes. */

typedef void ApplyAttribute(Hlsl *hlsl, HlslDeclared *declared, const Attribute *attribute, uint64_t detail);

static void apply_layout_value(Hlsl *hlsl, HlslDeclared *declared, const Attribute *attribute, uint64_t key)
{
    uint32_t value = 0;
    if (attribute_number(hlsl, attribute, 0, &value))
        layout_set(&declared->qualifiers, (LayoutKey)key, value);
}

static void apply_flag(Hlsl *hlsl, HlslDeclared *declared, const Attribute *attribute, uint64_t flag)
{
    if (attribute->arguments)
        report_error(hlsl->context, attribute->at, attribute_token(attribute), "takes no arguments");
    declared->qualifiers.flags |= flag;
}

static void apply_binding(Hlsl *hlsl, HlslDeclared *declared, const Attribute *attribute, uint64_t key)
{
    apply_layout_value(hlsl, declared, attribute, key);
    uint32_t set = hlsl->settings->hlsl.default_space;
    if (attribute->arguments && attribute->arguments->next)
        attribute_number(hlsl, attribute, 1, &set);
    layout_set(&declared->qualifiers, LAYOUT_SET, set);
    notes_edit(hlsl, &declared->qualifiers)->has_vulkan_binding = true;
}

static void apply_counter_binding(Hlsl *hlsl, HlslDeclared *declared, const Attribute *attribute, uint64_t unused)
{
    (void)unused;
    const HlslWord *word = hlsl_buffer_word(type_innermost(declared->type));
    if (!word || word->class_ == HLSL_BYTE_BUFFER || (declared->qualifiers.flags & QUAL_READONLY))
        report_error(hlsl->context, attribute->at, "counter_binding",
                     "only RW, append and consume structured buffers have a counter");
    Stated *binding = &notes_edit(hlsl, &declared->qualifiers)->counter_binding;
    binding->is_stated = attribute_number(hlsl, attribute, 0, &binding->value);
}

static void apply_globals_binding(Hlsl *hlsl, HlslDeclared *declared, const Attribute *attribute, uint64_t unused)
{
    (void)unused;
    Notes *notes = notes_edit(hlsl, &declared->qualifiers);
    notes->globals_binding.is_stated = attribute_number(hlsl, attribute, 0, &notes->globals_binding.value);
    if (attribute->arguments && attribute->arguments->next)
        notes->globals_set.is_stated = attribute_number(hlsl, attribute, 1, &notes->globals_set.value);
}

static void apply_combined(Hlsl *hlsl, HlslDeclared *declared, const Attribute *attribute, uint64_t unused)
{
    (void)unused;
    const Type *type = type_innermost(declared->type);
    bool is_half_of_pair = type->image.kind == IMAGE_SAMPLER || type->image.kind == IMAGE_TEXTURE;
    if (type->kind != TYPE_IMAGE || !is_half_of_pair || type->image.dimension == DIM_BUFFER)
        report_error(hlsl->context, attribute->at, "combinedImageSampler", "applies only to textures and samplers");
    notes_edit(hlsl, &declared->qualifiers)->is_combined = true;
    if (hlsl->conventions.combines_samplers)
        declared->qualifiers.flags |= QUAL_COMBINED;
}

static void apply_builtin(Hlsl *hlsl, HlslDeclared *declared, const Attribute *attribute, uint64_t unused)
{
    static const struct {
        char name[20];
        uint16_t builtin;
    } builtins[] = {
        {"PointSize", BUILTIN_POINT_SIZE},
        {"HelperInvocation", BUILTIN_HELPER_INVOCATION},
        {"BaseVertex", BUILTIN_BASE_VERTEX},
        {"BaseInstance", BUILTIN_BASE_INSTANCE},
        {"DrawIndex", BUILTIN_DRAW_ID},
        {"DeviceIndex", BUILTIN_DEVICE_INDEX},
        {"ViewportMaskNV", BUILTIN_VIEWPORT_MASK_NV},
    };
    (void)unused;
    const char *name = attribute_string(hlsl, attribute);
    if (!name)
        return;
    for (size_t index = 0; index < COUNT_OF(builtins); index++) {
        if (strcmp(builtins[index].name, name) == 0) {
            declared->qualifiers.builtin = builtins[index].builtin;
            return;
        }
    }
    report_error(hlsl->context, attribute->at, name, "not a built-in that vk::builtin can name");
}

/* HLSL spells a format as GLSL does, without the underscores. */
static bool spells_format(const char *spelling, const char *glsl)
{
    for (; *glsl; glsl++) {
        if (*glsl != '_' && upper_case(*glsl) != upper_case(*spelling++))
            return false;
    }
    return !*spelling;
}

static void set_format(Hlsl *hlsl, HlslDeclared *declared, Location at, const char *spelling)
{
    if (strcmp(spelling, "r11g11b10f") == 0)
        spelling = "r11fg11fb10f";
    ImageFormat format = FORMAT_COUNT - 1;
    while (format != FORMAT_NONE && !spells_format(spelling, format_name(format)))
        format--;
    if (format == FORMAT_NONE && strcmp(spelling, "unknown") != 0)
        report_error(hlsl->context, at, spelling, "not an image format");
    declared->qualifiers.format = format;
}

static void check_format_scalar(Hlsl *hlsl, const HlslDeclared *declared, Location at, const char *spelling,
                                bool sign_may_differ)
{
    const Type *type = type_innermost(declared->type);
    Scalar scalar = format_scalar(declared->qualifiers.format);
    if (sign_may_differ && scalar_is_integer(scalar))
        scalar = scalar_integer(scalar_bits(scalar), scalar_is_signed(type->scalar));
    if (scalar != SCALAR_NONE && scalar != type->scalar)
        report_error(hlsl->context, at, spelling, "this format does not hold texels of type '%s'",
                     sema_spell(&hlsl->sema, type->element));
}

static void apply_image_format(Hlsl *hlsl, HlslDeclared *declared, const Attribute *attribute, uint64_t unused)
{
    (void)unused;
    const char *spelling = attribute_string(hlsl, attribute);
    const Type *type = type_innermost(declared->type);
    if (!spelling || type_is_error(type))
        return;
    if (type->kind != TYPE_IMAGE || (type->image.kind != IMAGE_STORAGE && type->image.dimension != DIM_BUFFER)) {
        report_error(hlsl->context, attribute->at, "image_format", "applies only to RWTexture, Buffer and RWBuffer");
        return;
    }
    set_format(hlsl, declared, attribute->at, spelling);
    /* DXC lets a buffer that is only read differ in sign. */
    check_format_scalar(hlsl, declared, attribute->at, spelling, type->image.kind == IMAGE_TEXTURE);
}

/* glslang's spelling, spv::format_r32f, which it allows on anything. */
static void apply_named_format(Hlsl *hlsl, HlslDeclared *declared, Location at, const char *spelling)
{
    const Type *type = type_innermost(declared->type);
    set_format(hlsl, declared, at, spelling);
    if (type->kind == TYPE_IMAGE && type->element)
        check_format_scalar(hlsl, declared, at, spelling, true);
}

enum { ON_PORT = ON_MEMBER | ON_PARAMETER | ON_FUNCTION, ON_GLOBAL = ON_RESOURCE | ON_CONSTANT };

/* Those with nothing to apply are read by entry_attributes.c, or change nothing in the module. */
static const struct AttributeRule {
    const char *space;
    const char *name;
    uint32_t places;
    ApplyAttribute *apply;
    uint64_t detail;
} attribute_rules[] = {
    {"vk", "location", ON_PORT, apply_layout_value, LAYOUT_LOCATION},
    {"vk", "index", ON_PORT, apply_layout_value, LAYOUT_INDEX},
    {"vk", "builtin", ON_PORT, apply_builtin, 0},
    {"vk", "binding", ON_RESOURCE | ON_PARAMETER, apply_binding, LAYOUT_BINDING},
    {"vk", "counter_binding", ON_RESOURCE, apply_counter_binding, 0},
    {"vk", "global_cbuffer_binding", ON_CONSTANT, apply_globals_binding, 0},
    {"vk", "offset", ON_MEMBER | ON_CONSTANT, apply_layout_value, LAYOUT_OFFSET},
    {"vk", "constant_id", ON_CONSTANT, apply_layout_value, LAYOUT_CONSTANT_ID},
    {"vk", "input_attachment_index", ON_RESOURCE, apply_layout_value, LAYOUT_ATTACHMENT},
    {"vk", "push_constant", ON_GLOBAL, apply_flag, QUAL_PUSH_CONSTANT},
    {"vk", "shader_record_ext", ON_GLOBAL, apply_flag, QUAL_SHADER_RECORD},
    {"vk", "shader_record_nv", ON_GLOBAL, apply_flag, QUAL_SHADER_RECORD},
    {"vk", "image_format", ON_RESOURCE | ON_MEMBER | ON_PARAMETER | ON_VARIABLE, apply_image_format, 0},
    {"vk", "combinedImageSampler", ON_RESOURCE, apply_combined, 0},
    {"vk", "aliased_pointer", ON_MEMBER | ON_PARAMETER | ON_VARIABLE, NULL, 0},
    {"vk", "post_depth_coverage", ON_FUNCTION, NULL, 0},
    {"vk", "early_and_late_tests", ON_FUNCTION, NULL, 0},
    {"vk", "depth_unchanged", ON_FUNCTION, NULL, 0},
    {"vk", "stencil_ref_unchanged_front", ON_FUNCTION, NULL, 0},
    {"vk", "stencil_ref_greater_equal_front", ON_FUNCTION, NULL, 0},
    {"vk", "stencil_ref_less_equal_front", ON_FUNCTION, NULL, 0},
    {"vk", "stencil_ref_unchanged_back", ON_FUNCTION, NULL, 0},
    {"vk", "stencil_ref_greater_equal_back", ON_FUNCTION, NULL, 0},
    {"vk", "stencil_ref_less_equal_back", ON_FUNCTION, NULL, 0},
    {"spv", "nonwritable", ON_RESOURCE | ON_PARAMETER, apply_flag, QUAL_READONLY},
    {"spv", "nonreadable", ON_RESOURCE | ON_PARAMETER, apply_flag, QUAL_WRITEONLY},
};

_Static_assert(COUNT_OF(attribute_rules) <= 32, "Notes.attributes has a bit for each rule");

/* glslang ignores an attribute that is out of place. */
static bool checks_attributes(const Hlsl *hlsl)
{
    return hlsl->sema.settings->hlsl.dxc || hlsl->sema.settings->pedantic;
}

void check_attribute_places(Hlsl *hlsl, Location at, const Qualifiers *qualifiers, uint32_t place)
{
    uint32_t present = notes_of(qualifiers)->attributes;
    for (const struct AttributeRule *rule = attribute_rules; present; rule++, present >>= 1) {
        if ((present & 1) && !(rule->places & place) && checks_attributes(hlsl))
            report_error(hlsl->context, at, rule->name, "this attribute does not apply to this kind of declaration");
    }
}

static const struct AttributeRule *attribute_rule(const Attribute *attribute)
{
    for (uint32_t index = 0; index < COUNT_OF(attribute_rules); index++)
        if (attribute_is(attribute, attribute_rules[index].space, attribute_rules[index].name))
            return &attribute_rules[index];
    return NULL;
}

/* What follows spv::format_, or NULL. */
static const char *named_format(const Attribute *attribute)
{
    static const char prefix[] = "format_";
    const char *name = attribute_token(attribute);
    bool is_format = name_is(attribute->space, "spv") && strncmp(name, prefix, sizeof prefix - 1) == 0;
    return is_format ? name + sizeof prefix - 1 : NULL;
}

static bool is_for_vulkan(const Attribute *attribute)
{
    return name_is(attribute->space, "vk") || name_is(attribute->space, "spv");
}

void hlsl_check_attribute_name(Hlsl *hlsl, const Attribute *attribute)
{
    if (!is_for_vulkan(attribute) || attribute_rule(attribute) || named_format(attribute) ||
        hlsl_spirv_is_attribute(attribute))
        return;
    const char *name = attribute_token(attribute), *space = attribute->space->text;
    if (hlsl->settings->pedantic)
        report_error(hlsl->context, attribute->at, name, "unknown %s:: attribute", space);
    else
        report_named_warning(hlsl->context, WARNING_UNKNOWN_ATTRIBUTES, attribute->at, name,
                             "unknown %s:: attribute ignored", space);
}

static void apply_attribute(Hlsl *hlsl, HlslDeclared *declared, const Attribute *attribute)
{
    if (!is_for_vulkan(attribute))
        return;
    const struct AttributeRule *rule = attribute_rule(attribute);
    if (rule) {
        notes_edit(hlsl, &declared->qualifiers)->attributes |= 1U << (rule - attribute_rules);
        if (rule->apply)
            rule->apply(hlsl, declared, attribute, rule->detail);
    } else if (named_format(attribute)) {
        apply_named_format(hlsl, declared, attribute->at, named_format(attribute));
    } else if (hlsl_spirv_is_attribute(attribute)) {
        hlsl_spirv_attribute(hlsl, declared, attribute);
    }
}

/* layout(...) */

static bool apply_layout_word(Qualifiers *qualifiers, const char *word)
{
    if (text_equal_ignoring_case(word, "push_constant"))
        qualifiers->flags |= QUAL_PUSH_CONSTANT;
    else if (text_equal_ignoring_case(word, "row_major"))
        qualifiers->matrix = MATRIX_COLUMN_MAJOR;
    else if (text_equal_ignoring_case(word, "column_major"))
        qualifiers->matrix = MATRIX_ROW_MAJOR;
    else
        return false;
    return true;
}

static bool apply_layout_key(Hlsl *hlsl, HlslDeclared *declared, const Attribute *item)
{
    static const struct {
        char name[24];
        LayoutKey key;
    } keys[] = {
        {"location", LAYOUT_LOCATION},
        {"component", LAYOUT_COMPONENT},
        {"index", LAYOUT_INDEX},
        {"set", LAYOUT_SET},
        {"binding", LAYOUT_BINDING},
        {"offset", LAYOUT_OFFSET},
        {"align", LAYOUT_ALIGN},
        {"input_attachment_index", LAYOUT_ATTACHMENT},
        {"constant_id", LAYOUT_CONSTANT_ID},
    };
    for (size_t index = 0; index < COUNT_OF(keys); index++) {
        if (attribute_is(item, NULL, keys[index].name)) {
            apply_layout_value(hlsl, declared, item, keys[index].key);
            return true;
        }
    }
    return false;
}

static void apply_layout(Hlsl *hlsl, HlslDeclared *declared, const Attribute *items)
{
    list_each (const Attribute, item, items) {
        bool is_known = item->arguments ? apply_layout_key(hlsl, declared, item)
                                        : apply_layout_word(&declared->qualifiers, attribute_token(item));
        if (!is_known)
            report_error(hlsl->context, item->at, attribute_token(item), "not a layout qualifier of HLSL");
    }
}

/* Registers. */

void inherit_binding(Hlsl *hlsl, Qualifiers *draft, const Qualifiers *from)
{
    if (layout_has(from, LAYOUT_SET))
        layout_set(draft, LAYOUT_SET, from->layout[LAYOUT_SET]);
    if (layout_has(from, LAYOUT_BINDING))
        layout_set(draft, LAYOUT_BINDING, from->layout[LAYOUT_BINDING]);
    const Notes *stated = notes_of(from);
    Notes *notes = notes_edit(hlsl, draft);
    notes->register_class = stated->register_class;
    notes->register_number = stated->register_number;
    notes->register_space = stated->register_space;
    notes->has_vulkan_binding = stated->has_vulkan_binding;
}

/* The decimal number that is all the rest of the name; nothing at all is 0. */
static bool read_number(Hlsl *hlsl, Location at, const Name *name, size_t start, uint32_t *value)
{
    *value = 0;
    for (const char *digit = name->text + start; *digit; digit++) {
        if (*digit < '0' || *digit > '9' || *value > LARGEST_NUMBER) {
            report_error(hlsl->context, at, name->text, "expected a number below %d after '%.*s'", LARGEST_NUMBER,
                         (int)start, name->text);
            return false;
        }
        *value = (*value * 10) + (uint32_t)(*digit - '0');
    }
    return true;
}

/* --resource-set-binding names a resource by its register. */
static void apply_binding_override(Hlsl *hlsl, Qualifiers *qualifiers, const Name *name, uint32_t subscript)
{
    vector_each (index, &hlsl->settings->binding_overrides) {
        const BindingOverride *override = &hlsl->settings->binding_overrides.items[index];
        bool applies = override->stage == STAGE_COUNT || override->stage == hlsl->sema.dialect->stage;
        if (applies && override->name && name_is(name, override->name)) {
            layout_set(qualifiers, LAYOUT_SET, override->set);
            layout_set(qualifiers, LAYOUT_BINDING, override->binding + subscript);
            return;
        }
    }
}

static void apply_register_number(Hlsl *hlsl, Qualifiers *qualifiers, const Annotation *annotation)
{
    uint32_t number = 0;
    int64_t subscript = 0;
    if (!read_number(hlsl, annotation->at, annotation->name, 1, &number) ||
        (annotation->subscript && !hlsl_constant_integer(hlsl, annotation->subscript, &subscript)))
        return;
    char class_ = upper_case(annotation->name->text[0]);
    if (class_ == 'C') {
        layout_set(qualifiers, LAYOUT_OFFSET, number * REGISTER_BYTES);
    } else if (!strchr("BSTU", class_)) {
        report_named_warning(hlsl->context, WARNING_NOT_IN_DXC, annotation->at, annotation->name->text,
                             "this kind of register is ignored");
    } else {
        if (!layout_has(qualifiers, LAYOUT_BINDING))
            layout_set(qualifiers, LAYOUT_BINDING, number + (uint32_t)subscript);
        if (!notes_of(qualifiers)->register_class) {
            Notes *notes = notes_edit(hlsl, qualifiers);
            notes->register_class = class_;
            notes->register_number = number + (uint32_t)subscript;
        }
        apply_binding_override(hlsl, qualifiers, annotation->name, (uint32_t)subscript);
    }
}

/* `ps` or `ps_5_0`, as in `register(ps, space1)`. */
static bool is_profile(const Name *name)
{
    return name->length >= 2 && name->text[1] == 's' && (name->length == 2 || name->text[2] == '_');
}

static void apply_register(Hlsl *hlsl, Qualifiers *qualifiers, const Annotation *annotation)
{
    static const char prefix[] = "space";
    if (annotation->name && !(annotation->space && is_profile(annotation->name)))
        apply_register_number(hlsl, qualifiers, annotation);
    if (!annotation->space)
        return;
    uint32_t space = 0;
    if (strncmp(annotation->space->text, prefix, sizeof prefix - 1) != 0) {
        report_error(hlsl->context, annotation->at, annotation->space->text, "expected a register space: spaceN");
        return;
    }
    if (!read_number(hlsl, annotation->at, annotation->space, sizeof prefix - 1, &space))
        return;
    if (!notes_of(qualifiers)->register_space.is_stated)
        notes_edit(hlsl, qualifiers)->register_space = (Stated){true, space};
    if (!layout_has(qualifiers, LAYOUT_SET))
        layout_set(qualifiers, LAYOUT_SET, space);
}

static void apply_packoffset(Hlsl *hlsl, Qualifiers *qualifiers, const Annotation *annotation)
{
    static const char components[] = "xyzwrgba";
    const Name *name = annotation->name;
    uint32_t number = 0;
    if (upper_case(name->text[0]) != 'C') {
        report_error(hlsl->context, annotation->at, name->text, "packoffset takes a constant register: cN");
        return;
    }
    /* To glslang, a bare `c` states nothing. */
    if (name->length == 1 || !read_number(hlsl, annotation->at, name, 1, &number))
        return;
    const char *component = annotation->component ? strchr(components, annotation->component->text[0]) : components;
    if (!component)
        report_error(hlsl->context, annotation->at, annotation->component->text, "expected x, y, z or w");
    else if (!layout_has(qualifiers, LAYOUT_OFFSET))
        layout_set(qualifiers, LAYOUT_OFFSET,
                   (number * REGISTER_BYTES) + ((uint32_t)(component - components) % MAX_COMPONENTS * COMPONENT_BYTES));
}

static const Name *in_upper_case(Hlsl *hlsl, const Name *name)
{
    char *text = arena_string(&hlsl->context->scratch, name->text, name->length);
    for (uint32_t index = 0; index < name->length; index++)
        text[index] = upper_case(text[index]);
    return name_intern(hlsl->context, text, name->length);
}

void hlsl_annotate(Hlsl *hlsl, HlslDeclared *declared, const Attribute *attributes, const Annotation *annotations)
{
    list_each (const Attribute, attribute, attributes)
        apply_attribute(hlsl, declared, attribute);
    list_each (const Annotation, annotation, annotations) {
        switch (annotation->kind) {
        case ANNOTATION_SEMANTIC:
            declared->qualifiers.semantic = in_upper_case(hlsl, annotation->name);
            if (hlsl->conventions.semantics_keep_case)
                notes_edit(hlsl, &declared->qualifiers)->semantic_spelling = annotation->name;
            break;
        case ANNOTATION_REGISTER:
            apply_register(hlsl, &declared->qualifiers, annotation);
            break;
        case ANNOTATION_PACKOFFSET:
            apply_packoffset(hlsl, &declared->qualifiers, annotation);
            break;
        case ANNOTATION_LAYOUT:
            apply_layout(hlsl, declared, annotation->layout);
            break;
        }
    }
    hlsl->resources->states_offsets |= layout_has(&declared->qualifiers, LAYOUT_OFFSET);
}
