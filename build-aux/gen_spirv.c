/* Turns SPIRV-Headers' JSON grammar, completed from a supplement, into C on standard output:

     gen_spirv kinds DIR SUPPLEMENT    the enumeration of operand kinds
     gen_spirv grammar DIR SUPPLEMENT  the tables behind codegen/spirv/grammar.h
     gen_spirv names DIR SUPPLEMENT    a macro for each name of the supplement that DIR/spirv.h lacks */
#include "build-aux/supplement.h"

enum { MAX_ROWS = 8192 };

/* An instruction or an enumerant. */
typedef struct Row {
    unsigned long value;
    const char *name;
    const Json *operands;
    const Json *item;
} Row;

typedef struct Tables {
    const char *folder;
    const Json *kinds;
    const Json *sets;
    Row rows[MAX_ROWS];
    size_t row_count;
} Tables;

static const struct {
    const char *name;
    const char *file;
} extended_sets[] = {
    {"GLSL.std.450", "extinst.glsl.std.450"},
    {"NonSemantic.DebugPrintf", "extinst.nonsemantic.debugprintf"},
    {"NonSemantic.Shader.DebugInfo.100", "extinst.nonsemantic.shader.debuginfo.100"},
    {"SPV_AMD_gcn_shader", "extinst.spv-amd-gcn-shader"},
    {"SPV_AMD_shader_ballot", "extinst.spv-amd-shader-ballot"},
    {"SPV_AMD_shader_explicit_vertex_parameter", "extinst.spv-amd-shader-explicit-vertex-parameter"},
    {"SPV_AMD_shader_trinary_minmax", "extinst.spv-amd-shader-trinary-minmax"},
};

static char *read_header_file(const char *folder, const char *name, const char *suffix)
{
    char *path = allocate(strlen(folder) + strlen(name) + strlen(suffix) + 2);
    sprintf(path, "%s/%s%s", folder, name, suffix);
    return read_file(path);
}

static Json *read_grammar(const char *folder, const char *name)
{
    const char *text = read_header_file(folder, name, ".grammar.json");
    return json_parse(&text);
}

/* Older grammars list a renamed item once for each name. Its current name is the most standard one. */
static int standing(const char *name)
{
    size_t capitals = 0, length = strlen(name);
    while (capitals < length && name[length - 1 - capitals] >= 'A' && name[length - 1 - capitals] <= 'Z')
        capitals++;
    return capitals < 2 ? 3 : strstr(name, "KHR") ? 2 : strstr(name, "EXT") ? 1 : 0;
}

static size_t count_items(const Json *item)
{
    size_t count = 0;
    for (; item; item = item->next)
        count++;
    return count;
}

/* Of two rows with one value: the one with the current name, or else the one that has gained operands. */
static bool supersedes(const Row *row, const Row *other)
{
    if (strcmp(row->name, other->name) == 0)
        return count_items(row->operands) > count_items(other->operands);
    return standing(row->name) > standing(other->name);
}

/* Appends the items in order of value, one row for each value, and prints where they lie. */
static void add_rows(Tables *tables, const Json *items, bool are_instructions, bool with_operands)
{
    size_t first = tables->row_count;
    for (const Json *item = items; item; item = item->next) {
        Row row = {strtoul(json_text(item, are_instructions ? "opcode" : "value"), NULL, 0),
                   json_text(item, are_instructions ? "opname" : "enumerant"),
                   with_operands ? json_items(item, are_instructions ? "operands" : "parameters") : NULL, item};
        size_t place = tables->row_count;
        while (place > first && tables->rows[place - 1].value > row.value)
            place--;
        if (place > first && tables->rows[place - 1].value == row.value) {
            if (supersedes(&row, &tables->rows[place - 1]))
                tables->rows[place - 1] = row;
            continue;
        }
        if (tables->row_count == MAX_ROWS)
            fail("has too many instructions and enumerants", tables->folder);
        memmove(&tables->rows[place + 1], &tables->rows[place], (tables->row_count++ - place) * sizeof row);
        tables->rows[place] = row;
    }
    printf("{%zu, %zu}", first, tables->row_count - first);
}

static const char *operand_class(const Json *kind)
{
    static const char *const classes[][2] = {
        {"IdResultType", "RESULT_TYPE"},
        {"IdResult", "RESULT"},
        {"LiteralString", "STRING"},
        {"LiteralContextDependentNumber", "TYPED_LITERAL"},
        {"Id", "ID"},
        {"ValueEnum", "ENUM"},
        {"BitEnum", "MASK"},
    };
    for (size_t i = 0; i < sizeof classes / sizeof *classes; i++)
        if (!strcmp(classes[i][0], json_text(kind, "kind")) || !strcmp(classes[i][0], json_text(kind, "category")))
            return classes[i][1];
    return "LITERAL";
}

static void print_kind_table(Tables *tables)
{
    puts("static const KindRow kind_rows[] = {");
    for (const Json *kind = tables->kinds; kind; kind = kind->next) {
        printf("    {\"%s\", OPERAND_%s, ", json_text(kind, "kind"), operand_class(kind));
        add_rows(tables, json_items(kind, "enumerants"), false, true);
        const Json *pair = json_items(kind, "bases");
        if (pair && pair->next)
            printf(", true, {KIND_%s, KIND_%s}", pair->text, pair->next->text);
        puts("},");
    }
    puts("};");
}

static void print_set(Tables *tables, const char *name, const Json *set)
{
    printf("    {\"%s\", ", name);
    add_rows(tables, json_items(set, "instructions"), true, false);
    puts("},");
}

static void print_set_table(Tables *tables)
{
    puts("static const SetRow set_rows[] = {");
    for (size_t i = 0; i < sizeof extended_sets / sizeof *extended_sets; i++)
        print_set(tables, extended_sets[i].name, read_grammar(tables->folder, extended_sets[i].file));
    for (const Json *set = tables->sets; set; set = set->next)
        print_set(tables, json_text(set, "name"), set);
    puts("};");
}

static void print_rows(const Tables *tables)
{
    puts("static const Row rows[] = {");
    for (size_t i = 0, name = 0, operand = 0; i < tables->row_count; i++) {
        const Row *row = &tables->rows[i];
        printf("    {%luU, %zu, %zu, %zu},\n", row->value, name, operand, count_items(row->operands));
        name += strlen(row->name) + 1;
        operand += count_items(row->operands);
    }
    puts("};\nstatic const uint16_t operand_kinds[] = {");
    for (size_t i = 0; i < tables->row_count; i++)
        for (const Json *operand = tables->rows[i].operands; operand; operand = operand->next)
            printf("    KIND_%s%s%s,\n", json_text(operand, "kind"),
                   *json_text(operand, "quantifier") == '*' ? " | REPEATED" : "",
                   *json_text(operand, "quantifier") == '?' ? " | OMISSIBLE" : "");
    puts("};\nstatic const char names[] = {");
    for (size_t i = 0; i < tables->row_count; i++) {
        for (const char *letter = tables->rows[i].name; *letter; letter++)
            printf("'%c',", *letter);
        puts("0,");
    }
    puts("};");
}

/* OpenCL's, which no shader may declare. */
static bool is_for_kernels(const char *capability)
{
    return strcmp(capability, "Kernel") == 0 || strcmp(capability, "Addresses") == 0;
}

/* Prints the capabilities of which any one enables the item, the most standard first, and returns how many. */
static size_t list_capabilities(const Json *item, bool prints)
{
    enum { BEST_STANDING = 3 };
    size_t count = 0;
    for (int wanted = BEST_STANDING; wanted >= 0; wanted--) {
        for (const Json *name = json_items(item, "capabilities"); name; name = name->next) {
            if (standing(name->text) != wanted || is_for_kernels(name->text))
                continue;
            count++;
            if (prints)
                printf("    SpvCapability%s,\n", name->text);
        }
    }
    return count;
}

/* "" if it has none. */
static const char *best_extension(const Json *item)
{
    const char *best = "";
    for (const Json *name = json_items(item, "extensions"); name; name = name->next)
        if (!*best || strstr(name->text, "_KHR_") || (strstr(name->text, "_EXT_") && !strstr(best, "_KHR_")))
            best = name->text;
    return best;
}

/* The minor version of SPIR-V that made the item's extension needless, or 255. */
static unsigned long core_version(const Json *item)
{
    const char *version = json_text(item, "version");
    return strncmp(version, "1.", 2) == 0 && version[2] != '0' ? strtoul(version + 2, NULL, 10) : 255;
}

/* The position of the row's extension among the distinct ones, which are printed on first sight if `prints`. */
static size_t extension_offset(const char **seen, const char *name, bool prints)
{
    size_t offset = 0;
    for (; *seen && strcmp(*seen, name) != 0; seen++)
        offset += strlen(*seen) + 1;
    for (const char *letter = name; !*seen && prints; letter++) {
        printf("%d,%s", *letter, *letter ? "" : "\n");
        if (!*letter)
            break;
    }
    *seen = name;
    return offset;
}

static void print_needs(const Tables *tables)
{
    const char **seen = allocate((tables->row_count + 2) * sizeof *seen);
    puts("static const char extension_names[] = {");
    extension_offset(seen, "", true);
    for (size_t i = 0; i < tables->row_count; i++)
        extension_offset(seen, best_extension(tables->rows[i].item), true);
    puts("};\nstatic const uint16_t needed_capabilities[] = {");
    for (size_t i = 0; i < tables->row_count; i++)
        list_capabilities(tables->rows[i].item, true);
    puts("};\nstatic const NeedsRow needs_rows[] = {");
    for (size_t i = 0, first = 0; i < tables->row_count; i++) {
        const Json *item = tables->rows[i].item;
        size_t count = list_capabilities(item, false);
        printf("    {%zu, %zu, %zu, %lu},\n", first, extension_offset(seen, best_extension(item), false), count,
               core_version(item));
        first += count;
    }
    puts("};");
}

/* Opcodes are dense at first and sparse later; those below 512 are indexed directly. */
static void print_opcode_index(const Tables *tables)
{
    puts("static const uint16_t common_opcode_rows[] = {");
    for (size_t i = 0; i < tables->row_count && tables->rows[i].value < 512; i++)
        printf("    [%lu] = %zu,\n", tables->rows[i].value, i);
    puts("};");
}

static void print_grammar(Tables *tables, const Json *core)
{
    printf("static const RowRange instruction_rows = ");
    add_rows(tables, json_items(core, "instructions"), true, true);
    puts(";");
    print_opcode_index(tables);
    print_kind_table(tables);
    print_set_table(tables);
    print_rows(tables);
    print_needs(tables);
}

static void print_kinds(const Json *kinds)
{
    puts("#ifndef SHC_CODEGEN_SPIRV_KINDS_H\n#define SHC_CODEGEN_SPIRV_KINDS_H\ntypedef enum OperandKind {");
    for (const Json *kind = kinds; kind; kind = kind->next)
        printf("    KIND_%s,\n", json_text(kind, "kind"));
    puts("} OperandKind;\n#endif");
}

/* The text after ` name = ` in the header, or NULL. */
static const char *declared_value(const char *header, const char *name)
{
    size_t length = strlen(name);
    for (const char *at = header; (at = strstr(at, name)); at += length)
        if (at > header && at[-1] == ' ' && strncmp(at + length, " = ", 3) == 0)
            return at + length + 3;
    return NULL;
}

static void print_name(const char *header, const SupplementRow *row)
{
    char name[256];
    bool is_bit = strcmp(row->category, "BitEnum") == 0;
    snprintf(name, sizeof name, "Spv%s%s%s", *row->kind ? row->kind : "Op", row->name, is_bit ? "Mask" : "");
    const char *declared = declared_value(header, name);
    if (!declared)
        printf("#define %s %s\n", name, row->value);
    else if (strtoul(declared, NULL, 0) != strtoul(row->value, NULL, 0))
        fail("has another value in SPIRV-Headers than in the supplement", name);
}

static void print_names(const char *folder, const SupplementRow *rows)
{
    const char *header = read_header_file(folder, "spirv", ".h");
    puts("#ifndef SHC_CODEGEN_SPIRV_NEWER_NAMES_H\n#define SHC_CODEGEN_SPIRV_NEWER_NAMES_H");
    for (const SupplementRow *row = rows; row; row = row->next)
        if (strcmp(row->category, "Set") != 0)
            print_name(header, row);
    puts("#endif");
}

int main(int argc, char **argv)
{
    if (argc != 4)
        fail("usage: kinds|grammar|names DIR SUPPLEMENT", argv[0]);
    const SupplementRow *supplement = supplement_read(argv[3]);
    Json *core = read_grammar(argv[2], "spirv.core");
    supplement_merge(core, supplement);
    Tables *tables = allocate(sizeof *tables);
    tables->folder = argv[2];
    tables->kinds = json_items(core, "operand_kinds");
    tables->sets = json_items(core, "sets");
    if (strcmp(argv[1], "names") == 0)
        print_names(argv[2], supplement);
    else if (strcmp(argv[1], "kinds") == 0)
        print_kinds(tables->kinds);
    else
        print_grammar(tables, core);
    return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
