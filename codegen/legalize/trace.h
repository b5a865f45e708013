/* Follows a value back, through copies, composites, variables and calls, to all that it can have come from. */
#ifndef SHC_CODEGEN_LEGALIZE_TRACE_H
#define SHC_CODEGEN_LEGALIZE_TRACE_H

#include "codegen/legalize/module.h"

/* Indices into a composite, outermost first; NULL is the whole. Equal paths are equal pointers. */
typedef struct Part {
    const struct Part *next;
    uint32_t index; /* or ANY_INDEX */
    uint32_t number;
} Part;

/* A part of a variable that is not the shader's own, of a constant, or of a value that the tracer cannot see through.
   An id of 0 is the value that a static starts with. */
typedef struct Source {
    Id id;
    const Part *part;
} Source;

typedef VECTOR(Source) Sources;

typedef struct Tracer {
    Module *module;
    Map writes;    /* by variable */
    Map arguments; /* from a parameter to its one argument */
    Map parts;
    uint32_t part_count;
    Map visited; /* from a value's part to the latest search that met it */
    Sources pending;
    uint32_t search;
    uint32_t steps;
    /* If it is set, the loads that it accepts are sources. */
    bool (*stops_at)(const struct Tracer *tracer, const Instruction *load);
} Tracer;

typedef struct Write {
    struct Write *next;             /* the one before */
    const Instruction *instruction; /* a store, or something else that is given the pointer */
    PointerPath access;
} Write;

Tracer tracer_start(Module *module);
const Part *tracer_part(Tracer *tracer, uint32_t index, const Part *rest);
const Write *tracer_writes(const Tracer *tracer, Id variable);
Sources trace_value(Tracer *tracer, Id value, const Part *part);
/* What a pointer's resource or data can be when `user` executes. */
Sources trace_memory(Tracer *tracer, Id pointer, const Instruction *user);

#endif
