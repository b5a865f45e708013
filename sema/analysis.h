/* Sema's face to the driver: syntax in, a typed unit out. */
#ifndef SHC_SEMA_ANALYSIS_H
#define SHC_SEMA_ANALYSIS_H

#include "ast/syntax.h"
#include "ast/unit.h"

/* Each gives the sink for the parser. The unit's dialect has its version and profile. These add the unit's entry
   points. An HLSL unit whose stage is STAGE_COUNT takes them from settings->entries or, failing that, from its
   [shader("...")] attributes. */
DeclSink analyse_glsl(Context *context, const Settings *settings, Unit *unit);
DeclSink analyse_hlsl(Context *context, const Settings *settings, Unit *unit);

/* One name a line, for all versions and stages. */
void glsl_list_builtin_variables(Text *out);
void glsl_list_builtin_functions(Text *out);

#endif
