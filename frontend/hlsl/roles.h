/* The parser's own name lookup. The grammar needs to know only a name's role, which is whether it is a type, a template
   or a value, since `(a) - 1` and `a < b > (c)` parse differently for each. Sema looks the name up again for its
   meaning.

   A local value's role is on its Name. Any other is in the RoleScope of its namespace, struct, enum or block. */
#ifndef SHC_FRONTEND_HLSL_ROLES_H
#define SHC_FRONTEND_HLSL_ROLES_H

#include "frontend/parser.h"

typedef struct NameRole {
    uint32_t role;    /* ROLE_VALUE or ROLE_TYPE, and ROLE_TEMPLATE; 0 for a namespace, or if it is not known */
    RoleScope *inner; /* what :: looks into after it; NULL if that is not known, as for a template's parameter */
} NameRole;

void roles_start(Parser *parser);

NameRole role_find(Parser *parser, const Name *name);
/* The scope may be NULL. */
NameRole role_find_in(Parser *parser, RoleScope *scope, const Name *name);
/* In that scope and those around it that are not open. */
NameRole role_find_around(Parser *parser, RoleScope *scope, const Name *name);
NameRole role_of_path(Parser *parser, const Path *path);
RoleScope *role_global_scope(const Parser *parser);
/* Whether a struct's body is open, so that a member that is declared later may hide what has been found. */
bool role_in_struct(const Parser *parser);

/* Directly after template<...>, it declares a template in the scope around that. The name may be NULL. */
void role_declare(Parser *parser, Name *name, NameRole role);
void role_declare_parameter(Parser *parser, Name *name, uint32_t role);
/* A struct or enum, unless the path names a specialization or a member of another scope. */
void role_declare_record(Parser *parser, const Path *path);
void role_declare_enumerator(Parser *parser, Name *name);
/* What :: looks into after a name for the type. */
RoleScope *role_scope_of_type(Parser *parser, const TypeSyntax *type);
void role_use_namespace(Parser *parser, const Path *path);

/* Each is closed by parser_close_scope. */
Scope role_open_namespace(Parser *parser, const Path *path);
Scope role_open_record(Parser *parser, const RecordSyntax *record);
Scope role_open_enum(Parser *parser, const RecordSyntax *record);
Scope role_open_template(Parser *parser);
/* The parameters and body of `A::f`, and the initializer of `A::x`, see the names of A. */
Scope role_open_member(Parser *parser, const Path *path);

#endif
