/* The input and output variables that an entry point's parameters and result become. A value is taken apart into a tree
   of ports: `struct V { float4 p : SV_Position; float2 uv : UV; } v` is one port with two leaves, and each leaf has a
   variable. */
#ifndef SHC_SEMA_HLSL_STAGES_PORTS_H
#define SHC_SEMA_HLSL_STAGES_PORTS_H

#include "sema/hlsl/hlsl.h"

typedef struct Entry Entry;

typedef enum Direction { INWARD, OUTWARD } Direction;

/* What a semantic means where it is a built-in, and the type that Vulkan gives that. */
typedef struct SystemValue {
    const char *name; /* NULL if only vk::builtin names it */
    uint16_t builtin; /* BuiltIn */
    Stages inputs;
    Stages outputs;
    uint8_t scalar; /* Scalar; SCALAR_UINT allows int too */
    uint8_t components;
    uint8_t elements; /* 0 unless it is an array */
    bool is_per_vertex;
} SystemValue;

/* A semantic taken apart: TEXCOORD and 2. */
typedef struct Semantic {
    const Name *name; /* NULL for none */
    uint32_t index;
    const Name *spelling; /* the whole of it in its own letter case, with semantics_keep_case */
} Semantic;

/* A parameter or result, or a part of one. Each leaf has a variable, but for clip and cull distances, which share. */
typedef struct Port {
    const Type *type; /* as the source declares it, less any dimension for the vertices */
    struct Port *parts;
    uint32_t part_count;
    bool is_leaf;
    bool is_member;
    bool is_arrayed; /* its variable has the dimension for the vertices */
    Location at;
    Name *name;
    Name *field; /* the name of the innermost struct member that it is, or is part of */
    Qualifiers qualifiers;
    uint64_t stated_interpolation; /* as the source has it, whatever the stage does with it */
    Semantic semantic;
    const SystemValue *system;
    Symbol *variable;
    uint32_t first_distance;
    uint32_t padding; /* the unused distances before its first */
} Port;

typedef VECTOR(Port *) Ports;

/* All the ports of one parameter or result, in one direction: an `inout` parameter has two bundles. */
typedef struct Bundle {
    Direction direction;
    uint32_t vertices; /* the size of the variables' outer dimension, or 0 */
    Port root;
    Ports leaves;
} Bundle;

/* The clip or the cull distances of one direction. */
typedef struct Distances {
    Ports ports;
    Symbol *variable; /* made on first need */
    uint32_t vertices;
    uint32_t count;
} Distances;

/* semantics.c */
Semantic semantic_of(Hlsl *hlsl, const Name *spelling);
/* What the semantic, or else the built-in that vk::builtin names, is to the stage; NULL for an ordinary value. */
const SystemValue *find_system_value(Hlsl *hlsl, Stage stage, Direction direction, Semantic semantic, BuiltIn named);
/* Whether it is an error wherever it is not a built-in. SV_VertexID is; SV_InstanceID may be passed on to later stages.
 */
bool is_confined_semantic(Semantic semantic);
bool is_render_target(Hlsl *hlsl, Semantic semantic);
bool is_distance(const SystemValue *system);
bool is_tessellation_level(const SystemValue *system);
/* The type of its variable, for a port of the given type. */
const Type *system_value_type(Hlsl *hlsl, const SystemValue *system, const Type *declared);

/* ports.c */
/* Builds the ports of a parameter or result. For an array with one element for each vertex, such as a geometry shader's
   input, pass the element's type and the count in `vertices`; otherwise 0. */
Bundle *open_bundle(Hlsl *hlsl, Entry *entry, Location at, Name *name, const HlslDeclared *declared,
                    Direction direction, uint32_t vertices);
uint32_t port_location_count(const Port *port);
/* Makes the bundle's variables. */
void declare_bundle(Hlsl *hlsl, Entry *entry, Bundle *bundle);
/* The ClipDistance or CullDistance array that the port is part of, laid out and declared on first need. */
Symbol *declare_distances(Hlsl *hlsl, Entry *entry, Direction direction, const Port *port);
bool has_builtin_input(const Entry *entry, BuiltIn builtin);
/* The variable of a built-in input that the wrapper itself needs. */
Symbol *builtin_variable(Hlsl *hlsl, Entry *entry, const char *name, BuiltIn builtin, const Type *type);

/* locations.c */
/* Keeps the locations that the bundle states from being given to others. */
void reserve_locations(Hlsl *hlsl, Entry *entry, const Bundle *bundle);
/* glslang numbers each variable as it is made, and DXC all of them once they are known. */
void locate_port(Entry *entry, Direction direction, Port *port);
void assign_direct3d_locations(Hlsl *hlsl, Entry *entry);

/* packing.c */
/* Gives a location and a component to each port that states none. */
void pack_ports(Hlsl *hlsl, const Entry *entry, Direction direction);

/* transfer.c */
typedef struct Transfer {
    Hlsl *hlsl;
    Entry *entry;
    const Bundle *bundle;
    Location at;
    Node *vertex; /* the index into the outer dimension, or NULL */
    bool reads;   /* from the stage's variables, rather than to them */
} Transfer;

/* The statement that copies between a port's variables and a value of its type, evaluating the value once. Where the
   bundle has vertices and the transfer names none, the value is an array of them all. */
Node *transfer(const Transfer *how, const Port *port, Node *value);
/* The store of one scalar of a leaf. `index` counts through all its elements and components. */
Node *write_scalar(const Transfer *how, const Port *port, uint32_t index, Node *value);
/* A leaf's variable, at the vertex; NULL if its value must be converted on the way. */
Node *port_itself(const Transfer *how, const Port *port);

#endif
