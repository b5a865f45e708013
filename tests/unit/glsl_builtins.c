/* The table of GLSL's built-in variables. */
#include <criterion/criterion.h>

#include "sema/glsl/builtins/variable_table.h"

static bool shares_versions(const BuiltinRow *earlier, const BuiltinRow *later)
{
    bool covers_desktop = !later->desktop || (earlier->desktop && earlier->desktop <= later->desktop);
    bool covers_es = !later->es || (earlier->es && earlier->es <= later->es);
    return covers_desktop && covers_es;
}

Test(glsl_builtins, no_row_is_hidden_by_an_earlier_one)
{
    BuiltinRows rows = builtin_variable_rows();
    vector_each (index, &rows) {
        const BuiltinRow *row = &rows.items[index];
        for (const BuiltinRow *earlier = rows.items; earlier < row; earlier++)
            cr_assert_not(strcmp(earlier->name, row->name) == 0 && !(row->stages & ~earlier->stages) &&
                              !(earlier->conditions & ~row->conditions) && shares_versions(earlier, row),
                          "gl_%s", row->name);
    }
}

Test(glsl_builtins, each_row_has_a_type_a_version_and_room_for_its_ends)
{
    const BuiltinRows tables[] = {builtin_variable_rows(), builtin_member_rows()};
    for (size_t table = 0; table < COUNT_OF(tables); table++) {
        vector_each (index, &tables[table]) {
            const BuiltinRow *row = &tables[table].items[index];
            cr_assert_eq(row->name[sizeof row->name - 1], 0);
            cr_assert_eq(row->extensions[COUNT_OF(row->extensions) - 1], NO_EXTENSION, "%s", row->name);
            cr_assert(row->scalar || row->aggregate, "%s", row->name);
            cr_assert(row->stages && (row->desktop || row->es), "%s", row->name);
        }
    }
}
