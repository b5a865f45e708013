/* Reflection as --reflect-json writes it. What does not apply is left out. */
#include <math.h>

#include "ast/constant.h"
#include "driver/reflect/reflect.h"

static void print_number(Text *out, const char *key, uint32_t value)
{
    if (value != SHC_UNSET)
        text_format(out, ", \"%s\": %u", key, value);
}

static void print_numbers(Text *out, const char *key, const uint32_t *values, size_t count)
{
    text_format(out, ", \"%s\": [", key);
    for (size_t i = 0; i < count; i++) {
        text_append(out, i ? ", " : "");
        if (values[i] == SHC_UNSET)
            text_append(out, "null");
        else
            text_append_integer(out, values[i]);
    }
    text_append_char(out, ']');
}

static void print_default(Text *out, const shc_variable *constant)
{
    Scalar scalar = SCALAR_COUNT - 1;
    while (scalar > SCALAR_BOOL && strcmp(scalar_name(scalar), constant->type) != 0)
        scalar--;
    Constant value = constant_from_bits(scalar, constant->default_bits);
    text_append(out, ", \"default\": ");
    if (scalar == SCALAR_BOOL)
        text_append(out, value.natural ? "true" : "false");
    else if (scalar_is_signed(scalar))
        text_append_integer(out, value.integer);
    else if (scalar_is_integer(scalar))
        text_format(out, "%llu", (unsigned long long)value.natural);
    else if (isfinite(value.real))
        text_append_double(out, 'g', scalar == SCALAR_DOUBLE ? 17 : 9, value.real);
    else
        text_append(out, "null");
}

/* Where a list of variables stands. */
typedef struct Listed {
    const shc_reflection *reflection;
    size_t depth;
    bool shows_use; /* it is not one of members or of blocks */
} Listed;

static uint32_t index_in(const shc_variable *list, const shc_variable *wanted)
{
    uint32_t index = 0;
    for (; list != wanted; list = list->next)
        index++;
    return index;
}

static void print_usage(Text *out, const shc_variable *variable, Listed listed)
{
    static const char accesses[][12] = {
        [SHC_ACCESS_READ] = "read", [SHC_ACCESS_WRITE] = "write", [SHC_ACCESS_READ_WRITE] = "read_write"};
    if (listed.shows_use)
        text_format(out, ", \"used\": %s", variable->is_used ? "true" : "false");
    if (variable->access)
        text_format(out, ", \"access\": \"%s\"", accesses[variable->access]);
    if (variable->image_format)
        text_format(out, ", \"image_format\": \"%s\"", variable->image_format);
    if (variable->is_size_specialized)
        text_append(out, ", \"size_specialized\": true");
    if (variable->dimension_ids)
        print_numbers(out, "dimension_ids", variable->dimension_ids, variable->dimension_count);
    if (variable->referent)
        print_number(out, "buffer_reference", index_in(listed.reflection->buffer_references, variable->referent));
}

static void print_variables(Text *out, const char *key, const shc_variable *variables, Listed listed);

static void print_variable(Text *out, const shc_variable *variable, Listed listed)
{
    text_append(out, "{\"name\": ");
    text_append_json(out, variable->name);
    text_append(out, ", \"type\": ");
    text_append_json(out, variable->type);
    if (variable->dimension_count)
        print_numbers(out, "dimensions", variable->dimensions, variable->dimension_count);
    if (variable->descriptor_type)
        text_format(out, ", \"descriptor_type\": \"%s\"", variable->descriptor_type);
    print_number(out, "set", variable->set);
    print_number(out, "binding", variable->binding);
    print_number(out, "input_attachment_index", variable->input_attachment_index);
    print_number(out, "location", variable->location);
    print_number(out, "component", variable->component);
    print_number(out, "offset", variable->offset);
    print_number(out, "size", variable->size);
    print_number(out, "array_stride", variable->array_stride);
    print_number(out, "matrix_stride", variable->matrix_stride);
    if (variable->matrix_stride != SHC_UNSET)
        text_format(out, ", \"row_major\": %s", variable->row_major ? "true" : "false");
    print_number(out, "constant_id", variable->constant_id);
    if (variable->constant_id != SHC_UNSET)
        print_default(out, variable);
    print_usage(out, variable, listed);
    if (variable->members)
        print_variables(out, "members", variable->members, (Listed){listed.reflection, listed.depth + 2, false});
    text_append_char(out, '}');
}

static void start_line(Text *out, const char *separator, size_t depth)
{
    text_format(out, "%s\n", separator);
    text_append_spaces(out, 2 * depth);
}

static void print_variables(Text *out, const char *key, const shc_variable *variables, Listed listed)
{
    start_line(out, ",", listed.depth);
    text_format(out, "\"%s\": [", key);
    list_each (const shc_variable, variable, variables) {
        start_line(out, variable == variables ? "" : ",", listed.depth + 1);
        print_variable(out, variable, listed);
    }
    text_append_char(out, ']');
}

static void print_entry(Text *out, const shc_reflection *reflection, const shc_entry_point *entry)
{
    const uint32_t *ids = entry->workgroup_size_ids;
    text_append(out, "{\"name\": ");
    text_append_json(out, entry->name);
    text_format(out, ", \"stage\": \"%s\"", shc_stage_suffix(entry->stage));
    if (entry->workgroup_size[0])
        print_numbers(out, "workgroup_size", entry->workgroup_size, 3);
    if ((ids[0] & ids[1] & ids[2]) != SHC_UNSET)
        print_numbers(out, "workgroup_size_ids", ids, 3);
    print_variables(out, "inputs", entry->inputs, (Listed){reflection, 3, true});
    print_variables(out, "outputs", entry->outputs, (Listed){reflection, 3, true});
    text_append_char(out, '}');
}

void reflect_print_json(Text *out, const shc_reflection *reflection)
{
    text_append(out, "{\n  \"entry_points\": [");
    list_each (const shc_entry_point, entry, reflection->entry_points) {
        start_line(out, entry == reflection->entry_points ? "" : ",", 2);
        print_entry(out, reflection, entry);
    }
    text_append_char(out, ']');
    Listed outermost = {reflection, 1, true};
    print_variables(out, "descriptors", reflection->descriptors, outermost);
    print_variables(out, "push_constants", reflection->push_constants, outermost);
    print_variables(out, "specialization_constants", reflection->specialization_constants, outermost);
    if (reflection->buffer_references)
        print_variables(out, "buffer_references", reflection->buffer_references, (Listed){reflection, 1, false});
    text_append(out, "\n}\n");
}
