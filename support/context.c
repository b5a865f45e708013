#include "support/context.h"

void context_start(Context *context, jmp_buf *unwind)
{
    *context =
        (Context){.arena.context = context, .tree.context = context, .scratch.context = context, .unwind = unwind};
}

void context_release(Context *context)
{
    arena_release(&context->scratch);
    arena_release(&context->tree);
    arena_release(&context->arena);
}

_Noreturn void context_unwind(Context *context, Unwinding why)
{
    assert(context->unwind);
    longjmp(*context->unwind, (int)why);
}
