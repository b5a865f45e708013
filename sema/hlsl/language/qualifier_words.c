/* What the words before a type, such as `static`, `inout` and `row_major`, say of what is declared. */
#include "sema/hlsl/language/types.h"
#include "sema/hlsl/resources/resources.h"

typedef struct WordMeaning {
    uint64_t flags;
    uint8_t storage;   /* Storage */
    uint8_t matrix;    /* MatrixLayout */
    uint8_t primitive; /* Primitive */
} WordMeaning;

/* HLSL's rows are SPIR-V's columns, so the two majornesses trade places. */
static const WordMeaning word_meanings[QUALIFIER_WORD_COUNT] = {
    [WORD_IN] = {.storage = STORAGE_PARAMETER_IN},
    [WORD_OUT] = {.storage = STORAGE_PARAMETER_OUT},
    [WORD_INOUT] = {.storage = STORAGE_PARAMETER_INOUT},
    [WORD_UNIFORM] = {.storage = STORAGE_UNIFORM},
    [WORD_GROUPSHARED] = {.storage = STORAGE_SHARED},
    [WORD_CENTROID] = {.flags = QUAL_CENTROID},
    [WORD_SAMPLE] = {.flags = QUAL_SAMPLE},
    [WORD_LINEAR] = {.flags = QUAL_SMOOTH},
    [WORD_NOINTERPOLATION] = {.flags = QUAL_FLAT},
    [WORD_NOPERSPECTIVE] = {.flags = QUAL_NOPERSPECTIVE},
    [WORD_PRECISE] = {.flags = QUAL_PRECISE},
    [WORD_VOLATILE] = {.flags = QUAL_VOLATILE},
    [WORD_GLOBALLYCOHERENT] = {.flags = QUAL_COHERENT},
    [WORD_ROW_MAJOR] = {.matrix = MATRIX_COLUMN_MAJOR},
    [WORD_COLUMN_MAJOR] = {.matrix = MATRIX_ROW_MAJOR},
    [WORD_POINT] = {.primitive = PRIMITIVE_POINTS},
    [WORD_LINE] = {.primitive = PRIMITIVE_LINES},
    [WORD_TRIANGLE] = {.primitive = PRIMITIVE_TRIANGLES},
    [WORD_LINEADJ] = {.primitive = PRIMITIVE_LINES_ADJACENCY},
    [WORD_TRIANGLEADJ] = {.primitive = PRIMITIVE_TRIANGLES_ADJACENCY},
};

static Storage merged_storage(Storage earlier, Storage stated)
{
    bool earlier_is_direction = earlier >= STORAGE_PARAMETER_IN && earlier <= STORAGE_PARAMETER_INOUT;
    if (earlier == STORAGE_BUFFER || (earlier_is_direction && stated == STORAGE_UNIFORM))
        return earlier;
    if (earlier_is_direction && stated >= STORAGE_PARAMETER_IN && stated != earlier)
        return STORAGE_PARAMETER_INOUT;
    return stated;
}

static void apply_word(Hlsl *hlsl, HlslDeclared *declared, const QualifierSyntax *syntax)
{
    const WordMeaning *meaning = &word_meanings[syntax->word];
    Qualifiers *qualifiers = &declared->qualifiers;
    qualifiers->flags |= meaning->flags;
    if (meaning->storage)
        qualifiers->storage = merged_storage(qualifiers->storage, meaning->storage);
    /* A buffer keeps its own storage, which leaves no room for a direction. */
    if ((syntax->word == WORD_OUT || syntax->word == WORD_INOUT) && type_innermost(declared->type)->kind == TYPE_BLOCK)
        qualifiers->flags |= QUAL_IN_PLACE;
    if (meaning->matrix)
        qualifiers->matrix = meaning->matrix;
    if (meaning->primitive)
        declared->primitive = meaning->primitive;
    if (syntax->word == WORD_CONST && qualifiers->storage == STORAGE_PARAMETER_IN) /* glslang takes the later word */
        qualifiers->storage = STORAGE_TEMPORARY;
    declared->is_static_last |= syntax->word == WORD_STATIC && declared->is_const;
    declared->is_static |= syntax->word == WORD_STATIC;
    declared->is_const |= syntax->word == WORD_CONST && !declared->is_reference;
    hlsl->sema.unit->uses_precise |= syntax->word == WORD_PRECISE;
    if (syntax->word == WORD_LAYOUT) {
        Annotation layout = {.kind = ANNOTATION_LAYOUT, .at = syntax->at, .layout = syntax->arguments};
        hlsl_annotate(hlsl, declared, NULL, &layout);
    }
}

bool hlsl_has_word(const TypeSyntax *syntax, QualifierWord word)
{
    list_each (const QualifierSyntax, qualifier, syntax->qualifiers)
        if (qualifier->word == word)
            return true;
    return false;
}

void hlsl_apply_words(Hlsl *hlsl, HlslDeclared *declared, const TypeSyntax *syntax)
{
    list_each (const QualifierSyntax, word, syntax->qualifiers)
        apply_word(hlsl, declared, word);
}

const Qualifiers *hlsl_private_qualifiers(Hlsl *hlsl, const HlslDeclared *declared, Storage storage)
{
    Qualifiers draft = declared->qualifiers;
    draft.storage = storage;
    draft.flags &= ~(QUAL_ANY_INTERPOLATION | QUAL_ANY_AUXILIARY);
    if (type_innermost(declared->type)->kind != TYPE_BLOCK && storage != STORAGE_SHARED)
        draft.matrix = MATRIX_NONE;
    for (LayoutKey key = 0; draft.stated && key < LAYOUT_KEY_COUNT; key++)
        layout_clear(&draft, key);
    return qualifiers_keep(hlsl->arena, &draft);
}
