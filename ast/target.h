/* Languages, shader stages, and the environments that a module is made for. */
#ifndef SHC_AST_TARGET_H
#define SHC_AST_TARGET_H

#include "support/attributes.h"

typedef enum Language { LANGUAGE_GLSL, LANGUAGE_HLSL } Language;

/* In the order in which stages are linked and printed. */
typedef enum Stage {
    STAGE_VERTEX,
    STAGE_TESS_CONTROL,
    STAGE_TESS_EVALUATION,
    STAGE_GEOMETRY,
    STAGE_FRAGMENT,
    STAGE_COMPUTE,
    STAGE_RAY_GENERATION,
    STAGE_INTERSECTION,
    STAGE_ANY_HIT,
    STAGE_CLOSEST_HIT,
    STAGE_MISS,
    STAGE_CALLABLE,
    STAGE_TASK,
    STAGE_MESH,
    STAGE_COUNT, /* also: no stage */
} Stage;

/* A set of stages, spelt with their file suffixes. */
typedef uint32_t Stages;
enum {
    IN_VERT = 1 << STAGE_VERTEX,
    IN_TESC = 1 << STAGE_TESS_CONTROL,
    IN_TESE = 1 << STAGE_TESS_EVALUATION,
    IN_GEOM = 1 << STAGE_GEOMETRY,
    IN_FRAG = 1 << STAGE_FRAGMENT,
    IN_COMP = 1 << STAGE_COMPUTE,
    IN_RGEN = 1 << STAGE_RAY_GENERATION,
    IN_RINT = 1 << STAGE_INTERSECTION,
    IN_RAHIT = 1 << STAGE_ANY_HIT,
    IN_RCHIT = 1 << STAGE_CLOSEST_HIT,
    IN_RMISS = 1 << STAGE_MISS,
    IN_RCALL = 1 << STAGE_CALLABLE,
    IN_TASK = 1 << STAGE_TASK,
    IN_MESH = 1 << STAGE_MESH,
    IN_RAY_STAGES = IN_RGEN | IN_RINT | IN_RAHIT | IN_RCHIT | IN_RMISS | IN_RCALL,
    IN_WORKGROUP_STAGES = IN_COMP | IN_TASK | IN_MESH,
    IN_ALL_STAGES = (1 << STAGE_COUNT) - 1,
};

static inline bool stage_is(Stage stage, Stages stages)
{
    return (stages >> stage) & 1;
}

const char *stage_name(Stage stage);   /* "tessellation control" */
const char *stage_suffix(Stage stage); /* "tesc" */
/* In either letter case; STAGE_COUNT if there is none. */
Stage stage_of_suffix(const char *suffix);
/* The same, or by glslc's name for it, such as "tesscontrol". */
Stage stage_of_word(const char *word);

/* CLIENT_NONE only validates. */
typedef enum Client { CLIENT_NONE, CLIENT_VULKAN, CLIENT_OPENGL } Client;

/* As a module's header spells them. */
enum {
    SPIRV_1_0 = 0x10000,
    SPIRV_1_1 = 0x10100,
    SPIRV_1_2 = 0x10200,
    SPIRV_1_3 = 0x10300,
    SPIRV_1_4 = 0x10400,
    SPIRV_1_5 = 0x10500,
    SPIRV_1_6 = 0x10600,
};

typedef struct Target {
    Client client;
    uint32_t semantics;      /* the value of the VULKAN or GL_SPIRV macro */
    uint32_t vulkan_version; /* 100, 110, ... 140; 0 for another client */
    uint32_t spirv_version;  /* 0 when only validating */
} Target;

typedef enum Profile { PROFILE_NONE, PROFILE_CORE, PROFILE_COMPATIBILITY, PROFILE_ES } Profile;

#endif
