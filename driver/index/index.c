/* Runs a query beside the front end, and hands out its answer. */
#include "driver/index/memo.h"
#include "driver/result.h"

static void offer_file(Index *index, SourceFile *file, bool is_source)
{
    const shc_query *query = index->query;
    bool is_edited = query->file ? file && strcmp(file->name, query->file) == 0 : is_source;
    if (index->memo)
        memo_take_file(index->memo, file, is_edited);
    if (!is_edited || !query_has_cursor(query) || index->cursor_file)
        return;
    index->cursor = cursor_prepare(index->arena, file, query->offset, index->is_hlsl, query->kind == SHC_QUERY_CALL);
    index->cursor_file = file;
    if (index->cursor.kind == CURSOR_NOWHERE || index->cursor.kind == CURSOR_AT_PATH)
        context_unwind(index->context, UNWOUND_BY_ERROR);
}

static SourceFile *find_include(void *state, const char *name, bool is_system, const SourceFile *from, uint32_t depth)
{
    Index *index = state;
    SourceFile *file = index->includer.find(index->includer.state, name, is_system, from, depth);
    offer_file(index, file, false);
    return file;
}

Index *index_new(Context *context, const shc_query *query, const shc_options *options, const Settings *settings,
                 Unit *unit)
{
    Index *index = arena_new(&context->arena, Index);
    *index = (Index){context, &context->arena, query, settings, unit->language == LANGUAGE_HLSL, unit};
    index->memo = memo_start(index, options);
    context->index = &index->log;
    return index;
}

Includer index_includer(Index *index, SourceFile *source, Includer includer)
{
    index->includer = includer;
    offer_file(index, source, true);
    return (Includer){find_include, index};
}

/* What stands at a cursor does not depend on the bodies of other functions, which are most of sema's work. */
static void drop_other_bodies(Index *index, Decl *declaration, Location cursor)
{
    bool holds = declaration->first <= cursor && cursor <= declaration->last;
    if (declaration->kind == DECL_TEMPLATE) {
        index->cursor_is_in_template |= holds;
        return;
    }
    if (declaration->body && !holds) {
        declaration->last = declaration->body->at;
        declaration->body = NULL;
    }
    const RecordSyntax *record = declaration->type ? declaration->type->record : NULL;
    list_each (Decl, member, record ? record->members : declaration->members)
        drop_other_bodies(index, member, cursor);
}

static void declare(void *state, const Decl *declaration)
{
    Index *index = state;
    bool seeks_cursor = query_has_cursor(index->query) && !index->cursor_is_in_template;
    Location cursor = seeks_cursor ? index_cursor_location(index) : NO_LOCATION;
    if (seeks_cursor)
        drop_other_bodies(index, (Decl *)declaration, cursor);
    if (index->memo)
        memo_take_declaration(index->memo, declaration);
    if (index->query->kind != SHC_QUERY_DIAGNOSTICS)
        outline_declaration(index, declaration);
    index->sema.declare(index->sema.state, declaration);
    /* A template is analysed only once something later has used it. */
    if (seeks_cursor && !index->cursor_is_in_template && cursor <= declaration->last)
        context_unwind(index->context, UNWOUND_BY_ERROR);
}

static void finish(void *state)
{
    const Index *index = state;
    index->sema.finish(index->sema.state);
}

static void check_attribute(void *state, const Attribute *attribute)
{
    const Index *index = state;
    if (index->sema.check_attribute)
        index->sema.check_attribute(index->sema.state, attribute);
}

DeclSink index_sink(Index *index, Preprocessor *preprocessor, DeclSink sema)
{
    index->preprocessor = preprocessor;
    index->sema = sema;
    return (DeclSink){.declare = declare, .finish = finish, .state = index, .check_attribute = check_attribute};
}

void index_finish(Index *index)
{
    index->context->index = NULL;
    index->is_void = index->memo && !memo_finish(index->memo);
    if (index->is_void || index->query->kind == SHC_QUERY_DIAGNOSTICS)
        return;
    if (index->preprocessor) {
        index_read_macros(index);
        index_resolve(index);
    }
    if (index->query->kind != SHC_QUERY_COMPLETION)
        index_place(index);
    if (query_has_cursor(index->query)) {
        if (index->preprocessor || index->cursor.kind == CURSOR_AT_PATH)
            index_list_candidates(index);
        index->entities.count = 0;
        return;
    }
    vector_each (i, &index->entities)
        entity_publish(index, index->entities.items[i]);
    vector_each (i, &index->entities) {
        shc_symbol *symbol = &index->entities.items[i]->visible;
        symbol->definition = symbol->first->definition;
    }
    index_list_occurrences(index);
}

bool index_is_void(const Index *index)
{
    return index->is_void;
}

static const Index *index_of(const shc_result *result)
{
    static const Index empty = {0};
    return result && result->index && !result->last_resort.message ? result->index : &empty;
}

const shc_symbol *shc_result_symbol(const shc_result *result, size_t index)
{
    const Entities *entities = &index_of(result)->entities;
    return index < entities->count ? &entities->items[index]->visible : NULL;
}

const shc_occurrence *shc_result_occurrence(const shc_result *result, size_t index)
{
    return index < index_of(result)->occurrences.count ? &result->index->occurrences.items[index] : NULL;
}

const shc_range *shc_result_inactive_region(const shc_result *result, size_t index)
{
    return index < index_of(result)->inactive.count ? &result->index->inactive.items[index] : NULL;
}

const shc_candidates *shc_result_candidates(const shc_result *result)
{
    return index_of(result)->candidates;
}

const shc_description *shc_result_describe(shc_result *result, const shc_symbol *symbol)
{
    assert(result && result->index && symbol);
    if (setjmp(result->unwind))
        return NULL;
    return index_describe(result->index, (Entity *)symbol);
}
