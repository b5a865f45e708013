/* The entry points that a unit has so far, and what the files of this folder call in one another. */
#ifndef SHC_SEMA_HLSL_STAGES_STATE_H
#define SHC_SEMA_HLSL_STAGES_STATE_H

#include "sema/hlsl/resources/annotations.h"
#include "sema/hlsl/resources/uniforms.h"
#include "sema/hlsl/resources/variants.h"
#include "sema/hlsl/stages/ports.h"
#include "sema/hlsl/stages/stages.h"
#include "sema/slots.h"

enum { MAX_STREAMS = 4 };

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
    Bundle *streams[MAX_STREAMS];
    uint32_t stream_count;
    Symbol *task_payload; /* what DispatchMesh passes */
    Port *absent_input;   /* a pixel shader's PointSize, which has no variable */

    const bool *called;      /* see entry_calls */
    const bool *named;       /* see entry_names */
    Bundle *mesh_outputs[3]; /* by role, from ROLE_VERTICES */
};

/* A parameter that GetAttributeAtVertex reads, and the added parameter that holds its value at the three vertices. */
typedef struct Companion {
    Function *function;
    Symbol *parameter;
    Symbol *array;
} Companion;

typedef struct StreamCall StreamCall;
typedef struct Dispatch Dispatch;

typedef struct HlslStages {
    VECTOR(Entry *) entries;
    Stages present;  /* the stages of the entries */
    bool is_library; /* its entry points are the functions with [shader("...")] */
    Map signatures;  /* from a Function to its EntrySignature, if it could be a patch constant function */
    Map entry_names; /* from a library's entry point names to their stages */
    VECTOR(Function *) exports;
    VECTOR(StreamCall *) stream_calls;
    bool has_several_streams; /* some entry point does */
    Map stream_numbers;       /* from a stream parameter to the node that says which stream it is */
    VECTOR(Dispatch *) dispatches;
    VECTOR(Function *) mesh_writers; /* the functions that take mesh outputs */
    VECTOR(Companion) companions;
    Map companion_arrays;  /* from a Companion's parameter to its array */
    Map builtin_inputs;    /* from a BuiltIn to the variable that intrinsics read */
    Map carriers;          /* by storage and type */
    Map incoming_payloads; /* likewise, the entry points' parameters */
    Map is_carrier;        /* by Symbol */
    uint32_t carrier_count;
} HlslStages;

/* entry_points.c. Ask these only once the unit has ended. */
/* Whether the entry point leads to the function; NULL stands for the initializers of globals, which it always runs. */
bool entry_calls(Hlsl *hlsl, Entry *entry, const Function *function);
/* Whether anything that it runs names the global. */
bool entry_names(Hlsl *hlsl, Entry *entry, const Symbol *variable);
/* The entry point of that stage that calls a function which writes to `what`. NULL if there is none, or if there are
   several, which is reported. */
Entry *only_caller(Hlsl *hlsl, Location at, const Function *function, Stage stage, const char *what);

/* parameters.c */
/* Returns the signature with all its annotations, in the arena, and leaves the function's own plain. */
EntrySignature split_signature(Hlsl *hlsl, Arena *arena, const Decl *declaration, Function *function,
                               EntrySignature given, Stage stage);
/* Brings each function's list of parameters into line with its definition's, which has lost or gained some. */
void restate_parameters(Hlsl *hlsl);

/* builtin_inputs.c */
void copy_wave_builtins(Hlsl *hlsl, Entry *entry);
/* Reports a read of the entry point's absent_input. */
void check_absent_inputs(Hlsl *hlsl, Entry *entry);

/* payloads.c */
void finish_dispatches(Hlsl *hlsl, Entry *entry);
void drop_unreached_payloads(Hlsl *hlsl);

/* nv_meshes.c */
/* Turns a variable of a struct into the block that NV_mesh_shader passes. */
void make_task_block(Hlsl *hlsl, Symbol *payload, Storage storage);
/* What stands for an OP_EMIT_MESH_TASKS; NULL if the entry point has passed a payload of another type. */
Node *launch_nv_meshes(Hlsl *hlsl, Entry *entry, const Node *launch);
/* Whether the port is a mesh shader's `indices`, and its variable is one array of all the primitives' corners. */
bool is_flat_indices(const Hlsl *hlsl, const Port *port);
/* The element of that array for a corner of the transfer's primitive. */
Node *flat_index(const Transfer *how, const Port *port, uint32_t corner);

/* interlock.c */
void lock_ordered_views(Hlsl *hlsl, Entry *entry);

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
void finish_streams(Hlsl *hlsl);

/* per_vertex_inputs.c */
void pass_companions(Hlsl *hlsl);

/* mesh.c */
bool is_mesh_output(const Qualifiers *parameter);
Bundle *open_mesh_output(Hlsl *hlsl, Entry *entry, Location at, Name *name, const HlslDeclared *parameter);
void redirect_mesh_outputs(Hlsl *hlsl);

#endif
