/* Prints the typed tree as glslang's -i does. */
#ifndef SHC_AST_DUMP_H
#define SHC_AST_DUMP_H

#include "ast/unit.h"

/* The version, the extensions and the stage's modes; then the tree, if `with_tree`. */
void dump_unit(Context *context, Text *out, const Unit *unit, bool with_tree);
void dump_modes(Text *out, const Unit *unit);
/* Such as "layout( location=0) smooth in highp 4-component vector of float". */
void dump_type(Text *out, const Type *type, const Qualifiers *qualifiers);
/* The line and the type that glslang's dump gives a node, which for a few HLSL nodes are not the node's own. */
Location dump_shown_location(const Unit *unit, const Node *node);
const Type *dump_shown_type(const Unit *unit, const Node *node);

#endif
