/* The entry points that a unit has so far, and what the files of this folder call in one another. */
#ifndef SHC_SEMA_HLSL_STAGES_STATE_H
#define SHC_SEMA_HLSL_STAGES_STATE_H

#include "sema/hlsl/resources/annotations.h"
#include "sema/hlsl/resources/uniforms.h"
#include "sema/hlsl/resources/variants.h"
#include "sema/hlsl/stages/ports.h"
#include "sema/hlsl/stages/stages.h"
#include "sema/slots.h"

/* A function's parameters and result with their semantics and attributes. */
typedef struct EntrySignature {
    const HlslDeclared *parameters;
    HlslDeclared result;
} EntrySignature;

struct Entry {
    EntryPoint *point;
    Stage stage;
    Name *source_name;
    Function *source; /* NULL until it is defined */
    EntrySignature signature;
    Location at;
    Node *body;       /* of the wrapper */
    Node **arguments; /* for each parameter, or NULL */
    Bundle **inputs;  /* likewise */

    Map builtins;  /* the variable of each built-in in each direction */
    Map semantics; /* those in use, to report a repeated one */
    Slots locations;
    uint32_t next_location[2];
    Ports located[2]; /* the leaves that take a location */
    Distances distances[2][2];

    Name *patch_function;
    Bundle *control_points;
    Bundle *stream;
    Bundle *mesh_outputs[3]; /* by role, from ROLE_VERTICES */
};

/* A parameter that GetAttributeAtVertex reads, and the added parameter that holds its value at the three vertices. */
typedef struct Companion {
    Function *function;
    Symbol *parameter;
    Symbol *array;
} Companion;

typedef struct Append Append;

typedef struct HlslStages {
    VECTOR(Entry *) entries;
    Stages present;  /* the stages of the entries */
    bool is_library; /* its entry points are the functions with [shader("...")] */
    Map signatures;  /* from a Function to its EntrySignature, if it could be a patch constant function */
    VECTOR(Append *) appends;
    VECTOR(Function *) mesh_writers; /* the functions that take mesh outputs */
    VECTOR(Companion) companions;
    Map companion_arrays; /* from a Companion's parameter to its array */
    Map builtin_inputs;   /* from a BuiltIn to the variable that intrinsics read */
    Map carriers;         /* by storage and type */
    uint32_t carrier_count;
} HlslStages;

/* entry_attributes.c */
/* STAGE_COUNT if there is no [shader("...")] among them. */
Stage stage_attribute(Hlsl *hlsl, const Attribute *attributes);
void apply_entry_attributes(Hlsl *hlsl, Entry *entry, const Attribute *attributes);

/* wrapper.c */
/* Returns the wrapper's OP_FUNCTION. */
Node *wrap_entry(Hlsl *hlsl, Entry *entry);
/* A variable of the wrapper that stands for a parameter. */
Node *wrapper_local(Hlsl *hlsl, const char *name, const Type *type);
Name *parameter_name(Hlsl *hlsl, const Function *function, uint32_t index);
bool parameter_flows(const HlslDeclared *parameter, Direction direction);

/* hull.c */
Node *hull_invocation(Hlsl *hlsl, Entry *entry);
void call_patch_function(Hlsl *hlsl, Entry *entry);

/* streams.c */
void finish_appends(Hlsl *hlsl);

/* per_vertex_inputs.c */
void pass_companions(Hlsl *hlsl);

/* mesh.c */
bool is_mesh_output(const Qualifiers *parameter);
Bundle *open_mesh_output(Hlsl *hlsl, Entry *entry, Location at, Name *name, const HlslDeclared *parameter);
void redirect_mesh_outputs(Hlsl *hlsl);

#endif
