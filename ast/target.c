#include "ast/target.h"

#include "support/text.h"

static const struct {
    char suffix[6];
    char name[24];
} stages[STAGE_COUNT + 1] = {
    [STAGE_VERTEX] = {"vert", "vertex"},
    [STAGE_TESS_CONTROL] = {"tesc", "tessellation control"},
    [STAGE_TESS_EVALUATION] = {"tese", "tessellation evaluation"},
    [STAGE_GEOMETRY] = {"geom", "geometry"},
    [STAGE_FRAGMENT] = {"frag", "fragment"},
    [STAGE_COMPUTE] = {"comp", "compute"},
    [STAGE_RAY_GENERATION] = {"rgen", "ray-generation"},
    [STAGE_INTERSECTION] = {"rint", "intersection"},
    [STAGE_ANY_HIT] = {"rahit", "any-hit"},
    [STAGE_CLOSEST_HIT] = {"rchit", "closest-hit"},
    [STAGE_MISS] = {"rmiss", "miss"},
    [STAGE_CALLABLE] = {"rcall", "callable"},
    [STAGE_TASK] = {"task", "task"},
    [STAGE_MESH] = {"mesh", "mesh"},
    [STAGE_COUNT] = {"lib", "library"},
};

const char *stage_name(Stage stage)
{
    return stages[stage].name;
}

const char *stage_suffix(Stage stage)
{
    return stages[stage].suffix;
}

Stage stage_of_suffix(const char *suffix)
{
    Stage stage = 0;
    while (stage < STAGE_COUNT && !text_equal_ignoring_case(suffix, stages[stage].suffix))
        stage++;
    return stage;
}

Stage stage_of_word(const char *word)
{
    static const char long_names[STAGE_COUNT][12] = {"vertex",  "tesscontrol", "tesseval",  "geometry", "fragment",
                                                     "compute", "raygen",      "intersect", "anyhit",   "closest",
                                                     "miss",    "callable",    "task",      "mesh"};
    for (Stage stage = 0; stage < STAGE_COUNT; stage++)
        if (strcmp(word, long_names[stage]) == 0)
            return stage;
    return stage_of_suffix(word);
}
