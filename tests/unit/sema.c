/* Scopes, overloads and folding, on trees that are built by hand. */
#include <criterion/criterion.h>
#include <math.h>

#include "sema/build.h"
#include "sema/overload.h"

typedef struct Fixture {
    Context context;
    jmp_buf unwind;
    Settings settings;
    Sema sema;
} Fixture;

/* A language in which a scalar converts to any later one, and the nearer the better. */
static bool converts(Sema *sema, Location at, const Type *from, const Type *to)
{
    (void)sema;
    (void)at;
    return from->scalar <= to->scalar;
}

static bool converts_better(Sema *sema, const Type *from, const Type *to, const Type *other)
{
    (void)sema;
    (void)from;
    return to->scalar < other->scalar;
}

static const LanguageRules rules = {type_glsl_spelling, converts, converts_better, .compares_components = true};

static Sema *start(Fixture *fixture)
{
    context_start(&fixture->context, &fixture->unwind);
    settings_start(&fixture->settings);
    Unit *unit = unit_new(&fixture->context, LANGUAGE_GLSL, STAGE_COMPUTE, NULL);
    sema_start(&fixture->sema, &fixture->context, &fixture->settings, &rules, unit);
    return &fixture->sema;
}

static Node *variable(Sema *sema, const Type *type)
{
    return node_symbol(sema->arena, NO_LOCATION, sema_temporary(sema, NO_LOCATION, "x", type, TEMPORARY));
}

static Function *overload(Sema *sema, Symbol *symbol, Scalar first, Scalar second)
{
    Function *function = function_new(sema->context, NO_LOCATION, symbol->name, type_void(), TEMPORARY);
    const Qualifiers *in = qualifiers_plain(STORAGE_PARAMETER_IN, PRECISION_NONE);
    vector_push(sema->arena, &function->parameters, (Parameter){.type = type_scalar(first), .qualifiers = in});
    vector_push(sema->arena, &function->parameters, (Parameter){.type = type_scalar(second), .qualifiers = in});
    function_mangle(sema->context, function);
    overload_add(sema, symbol, function);
    return function;
}

static Constant fold(Sema *sema, Operation operation, Constant left, Constant right)
{
    Node *first = node_scalar(sema->arena, NO_LOCATION, left);
    return build_binary(sema, NO_LOCATION, operation, first, node_scalar(sema->arena, NO_LOCATION, right))->values[0];
}

Test(sema, a_global_that_is_bound_late_lies_beneath_a_local)
{
    Fixture fixture;
    Sema *sema = start(&fixture);
    Symbol *local = variable(sema, type_void())->symbol;
    Symbol *global = variable(sema, type_void())->symbol;
    scope_open(sema);
    scope_bind(sema, local->name, local);
    scope_bind_at(sema, GLOBAL_DEPTH, local->name, global);
    cr_assert_eq(scope_find(local->name), local);
    scope_open(sema);
    cr_assert_null(scope_find_here(sema, local->name));
    scope_close(sema);
    scope_close(sema);
    cr_assert_eq(scope_find_here(sema, local->name), global);
    context_release(&fixture.context);
}

Test(sema, an_overload_must_be_no_worse_in_any_argument)
{
    Fixture fixture;
    Sema *sema = start(&fixture);
    Symbol *symbol = symbol_new(sema->context, SYMBOL_FUNCTION, NO_LOCATION, name_of(sema->context, "f"), NULL, NULL);
    Function *candidates[3];
    candidates[0] = overload(sema, symbol, SCALAR_FLOAT, SCALAR_DOUBLE);
    candidates[1] = overload(sema, symbol, SCALAR_DOUBLE, SCALAR_FLOAT);
    candidates[2] = overload(sema, symbol, SCALAR_FLOAT, SCALAR_FLOAT);
    Node *integer = variable(sema, type_scalar(SCALAR_INT));
    Node *real = variable(sema, type_scalar(SCALAR_FLOAT));
    Node *wide = variable(sema, type_scalar(SCALAR_DOUBLE));

    cr_assert(overload_choose(sema, NO_LOCATION, candidates, 2, (Node *[]){integer, integer}, 2).is_ambiguous);
    OverloadChoice choice = overload_choose(sema, NO_LOCATION, candidates, 3, (Node *[]){integer, integer}, 2);
    cr_assert(choice.function == candidates[2] && !choice.is_ambiguous);
    cr_assert_null(overload_choose(sema, NO_LOCATION, candidates, 3, (Node *[]){wide, wide}, 2).function);
    cr_assert_eq(overload_exact(sema, symbol, (Node *[]){real, wide}, 2), candidates[0]);
    cr_assert_null(overload_exact(sema, symbol, (Node *[]){integer, wide}, 2));
    context_release(&fixture.context);
}

Test(sema, undefined_arithmetic_folds_without_trapping)
{
    Fixture fixture;
    Sema *sema = start(&fixture);
    Constant least = constant_integer(SCALAR_INT64, (uint64_t)INT64_MIN);
    Constant minus_one = constant_integer(SCALAR_INT64, UINT64_MAX);
    Constant seven = constant_integer(SCALAR_INT, 7);
    Constant zero = constant_integer(SCALAR_INT, 0);
    cr_assert_eq(fold(sema, OP_DIVIDE, least, minus_one).integer, INT64_MIN);
    cr_assert_eq(fold(sema, OP_MOD, least, minus_one).integer, 0);
    cr_assert_eq(fold(sema, OP_DIVIDE, seven, zero).integer, INT32_MAX);
    cr_assert_eq(fold(sema, OP_MOD, seven, zero).integer, 7);
    cr_assert_eq(fold(sema, OP_SHIFT_LEFT, seven, constant_integer(SCALAR_INT, 33)).integer, 14);
    cr_assert(isnan(fold(sema, OP_DIVIDE, constant_real(SCALAR_FLOAT, 0), constant_real(SCALAR_FLOAT, 0)).real));
    context_release(&fixture.context);
}

Test(sema, comparing_matrices_by_component_gives_a_matrix_of_bools)
{
    Fixture fixture;
    Sema *sema = start(&fixture);
    Node *matrix = variable(sema, type_matrix(SCALAR_INT, 2, 3));
    Node *equal = build_binary(sema, NO_LOCATION, OP_EQUAL, matrix, matrix);
    cr_assert_eq(equal->operation, OP_VECTOR_EQUAL);
    cr_assert_eq(equal->type, type_matrix(SCALAR_BOOL, 2, 3));
    cr_assert_null(build_binary(sema, NO_LOCATION, OP_MULTIPLY, matrix, matrix));
    cr_assert_eq(build_component_product(sema, NO_LOCATION, matrix, matrix)->type, matrix->type);
    context_release(&fixture.context);
}

Test(sema, a_long_sum_takes_its_precision_without_recursion)
{
    Fixture fixture;
    Sema *sema = start(&fixture);
    Node *first = variable(sema, type_scalar(SCALAR_FLOAT));
    Node *sum = first;
    for (int i = 0; i < 500000; i++)
        sum = build_binary(sema, NO_LOCATION, OP_ADD, sum, node_symbol(sema->arena, NO_LOCATION, first->symbol));
    propagate_precision(sema, sum, PRECISION_LOW);
    cr_assert_eq(first->qualifiers->precision, PRECISION_LOW);
    cr_assert_not(node_has_side_effects(sema, sum));
    context_release(&fixture.context);
}
