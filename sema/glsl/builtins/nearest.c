/* The notes of a call that fits no overload of a built-in: the nearest few, and what is wrong with each. */
#include "sema/glsl/builtins/signature.h"

enum { MOST_LISTED = 3 };

static const char *reason_for(Glsl *glsl, const Misfit *misfit, Node *const *arguments, uint32_t count)
{
    uint32_t number = misfit->argument + 1;
    if (misfit->argument == count)
        return arena_format(glsl->arena, "argument %u is missing", number);
    if (misfit->is_extra)
        return arena_format(glsl->arena, "argument %u is one too many", number);
    const char *given = sema_spell(&glsl->sema, arguments[misfit->argument]->type);
    if (!misfit->wanted)
        return arena_format(glsl->arena, "argument %u cannot be '%s'", number, given);
    return arena_format(glsl->arena, "argument %u is '%s', not '%s'", number, given,
                        sema_spell(&glsl->sema, misfit->wanted));
}

static Misfit *nearest_of(Misfits *misfits)
{
    Misfit *nearest = NULL;
    vector_each (i, misfits)
        if (misfits->items[i].distance < (nearest ? nearest->distance : UINT32_MAX))
            nearest = &misfits->items[i];
    return nearest;
}

void glsl_note_nearest_overloads(Glsl *glsl, Location at, const Family *family, Node *const *arguments, uint32_t count)
{
    Misfits misfits = {0};
    signature_measure(glsl, at, family, arguments, count, &misfits);
    Map listed = {0}; /* several rows of the tables may be spelled alike */
    uint32_t least = 0;
    for (uint32_t shown = 0; shown < MOST_LISTED;) {
        Misfit *misfit = nearest_of(&misfits);
        if (!misfit || (shown && misfit->distance > 2 * least))
            return;
        least = shown ? least : misfit->distance;
        misfit->distance = UINT32_MAX;
        const Name *spelling = name_of(glsl->context, glsl_spell_signature(glsl->arena, misfit->instance));
        if (map_slot(&glsl->context->scratch, &listed, map_key(spelling))->number++)
            continue;
        report_note(glsl->context, NO_LOCATION, "candidate: %s: %s", spelling->text,
                    reason_for(glsl, misfit, arguments, count));
        shown++;
    }
}
