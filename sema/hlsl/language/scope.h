/* The scopes of namespaces, structs, enums and templates' parameters. The names of a block are shared sema's. */
#ifndef SHC_SEMA_HLSL_LANGUAGE_SCOPE_H
#define SHC_SEMA_HLSL_LANGUAGE_SCOPE_H

#include "sema/hlsl/hlsl.h"

typedef struct HlslScope HlslScope;
typedef struct HlslTemplate HlslTemplate;
typedef struct TemplateHead TemplateHead;

/* A variable, a type and a function may share a name, so each is looked up apart. */
typedef enum NameClass {
    NAME_VALUE,
    NAME_TYPE, /* namespaces and type templates too */
    NAME_FUNCTION,
    NAME_CLASS_COUNT,
} NameClass;

/* A data member as the source has it. Several bitfields may share one member of the record. */
typedef struct HlslField {
    HlslScope *owner;
    const Type *type;
    const SourceType *source; /* as Qualifiers.source */
    uint32_t member;
    uint8_t offset;
    uint8_t width;         /* 0 unless it is a bitfield */
    bool is_zero_extended; /* a bitfield whose type is signed, and which yet holds no sign */
} HlslField;

/* using namespace N; */
typedef struct UsingDirective {
    HlslScope *nominated;
    uint32_t id; /* from the series of symbols, to tell what came before it */
} UsingDirective;

struct HlslScope {
    HlslScope *parent; /* NULL in the global scope */
    Name *name;        /* qualified; NULL where it adds nothing to its members' names */
    Map names[NAME_CLASS_COUNT];
    VECTOR(UsingDirective) directives;
    uint32_t search; /* the latest search that came by, since `using namespace` may go round in a circle */
    bool is_namespace;
    bool is_local;         /* it is declared in a function */
    bool in_template;      /* its members are analysed only when they are needed */
    bool has_no_sign;      /* an enum's: it states no type, and no enumerator is negative */
    bool is_started;       /* a struct's or an enum's: its body has been begun */
    HlslScope *stands_for; /* a struct, around a definition of its member that stands outside it */

    /* A struct's. */
    const Type *type;
    Symbol *symbol;  /* its own name, which it sees within itself */
    HlslScope *base; /* its value is member 0 */
    VECTOR(HlslField *) fields;
    const RecordSyntax *waiting; /* the body of one that is nested in a template's instance */
    bool has_dependent_base;
    bool has_bitfields;
    bool is_interface;
    bool is_complete;
    bool is_counted;
    uint32_t depth; /* of structs and arrays within it */
    uint64_t flat_count;

    /* A struct template's instance. Its parent is the scope of the origin's parameters. */
    HlslTemplate *template;
    HlslTemplate *origin; /* the primary template or partial specialization that defined it */
    VECTOR(struct HlslFunction *) methods;
    bool is_specialized; /* explicitly */

    /* A scope of a template's parameters. */
    const TemplateHead *head;
    const SourceType **arguments;
    Symbol **parameters; /* each NULL until it is needed */
};

/* Symbol.extra of a SYMBOL_TYPE or SYMBOL_NAMESPACE. */
typedef struct HlslTypeName {
    HlslDeclared declared;
    HlslScope *scope; /* what :: looks into, or NULL */
} HlslTypeName;

#endif
