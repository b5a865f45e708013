/* A template as it is kept, and what the files of this folder share. A template's arguments are an array of terms, one
   for each parameter, which is NULL while it is not known. */
#ifndef SHC_SEMA_HLSL_TEMPLATES_TEMPLATE_H
#define SHC_SEMA_HLSL_TEMPLATES_TEMPLATE_H

#include "sema/hlsl/dispatch.h"
#include "sema/hlsl/templates/templates.h"

typedef enum TemplateKind {
    TEMPLATE_STRUCT,
    TEMPLATE_ALIAS,
    TEMPLATE_VARIABLE,
    TEMPLATE_FUNCTION,
    TEMPLATE_BUILTIN, /* `vector` or `Texture2D`, as the argument of a template template parameter */
} TemplateKind;

/* A declaration with its template<...>. */
typedef struct TemplateSyntax {
    const TemplateHead *head;
    const Decl *declaration;
} TemplateSyntax;

/* Each declaration has its own names for the parameters, so a default is read with those of the one that gave it. */
typedef struct TemplateDefault {
    const TemplateHead *head;
    const TemplateArgument *argument;
} TemplateDefault;

/* A primary template, or a specialization of a struct or variable template. */
struct HlslTemplate {
    TemplateKind kind;
    Name *name;
    Name *qualified_name;
    Location at;
    TemplateSyntax first;
    TemplateSyntax definition; /* both NULL until there is one */
    TemplateDefault *defaults; /* for each parameter */
    const HlslWord *word;      /* TEMPLATE_BUILTIN */

    /* Patterns, in terms of its own parameters. */
    const SourceType *kinds; /* a SOURCE_LIST: `void` for a typename, and the type of a value parameter */
    const SourceType
        *pattern; /* a SOURCE_LIST: a function's parameters, or the arguments after a specialization's name */
    const SourceType *result; /* a function's */
    bool needs_substitution;  /* deduction alone cannot tell whether `pattern` fits */

    PatternIndex specializations;
    VECTOR(TemplateSyntax) outer_members; /* those that are defined outside the struct */
    VECTOR(HlslScope *) structs;          /* the instances that were made from this definition */
};

/* What a template remembers by a list of terms. */
typedef enum TemplateKey {
    KEY_WRITTEN,        /* the arguments as far as they were given: the Symbol or HlslFunction that they came to */
    KEY_INSTANCE,       /* all its arguments: the Symbol or HlslFunction */
    KEY_SPECIALIZATION, /* a specialization's pattern: that HlslTemplate */
    KEY_EXPANSION,      /* the patterns given to an alias: the pattern that it expands to */
} TemplateKey;

/* instantiation.c */

/* A frame in which a template's syntax is analysed. */
typedef struct Substitution {
    HlslFrame outer;
    Attempt attempt;
} Substitution;

/* The place where the template remembers something for these terms. It starts as NULL. */
void **template_memory(Hlsl *hlsl, const HlslTemplate *template, TemplateKey key, const SourceType *const *terms,
                       uint32_t count);
/* "Pair<float, 3>" */
Name *instance_name(Hlsl *hlsl, const Name *name, const SourceType *const *arguments, uint32_t count);
/* Starts a frame in a new scope of the head's parameters, with a copy of the arguments, which may be NULL. */
void substitution_begin(Hlsl *hlsl, Substitution *state, const TemplateHead *head, const SourceType *const *arguments);
/* Makes the frame a step of the chain that errors show, and that the limit on depth counts. */
void substitution_instantiates(Hlsl *hlsl, Location at, const Name *name, const SourceType *const *arguments,
                               uint32_t count);
void substitution_end(Hlsl *hlsl, const Substitution *state);
/* An error in a definition is no substitution failure: no attempt around it can take it back. */
void substitution_end_definition(Hlsl *hlsl, const Substitution *state);

/* parameters.c */

typedef struct WrittenArguments {
    const SourceType **terms; /* for each parameter; NULL after an error */
    uint32_t count;           /* of those that were written */
} WrittenArguments;

WrittenArguments read_arguments(Hlsl *hlsl, Location at, const HlslTemplate *template,
                                const TemplateArgument *arguments);
/* A SOURCE_TEMPLATE. */
const SourceType *template_term(Hlsl *hlsl, const HlslTemplate *template);
const SourceType *builtin_template(Hlsl *hlsl, const Name *name, const HlslWord *word);
/* The template that an argument names without arguments of its own, as a term; NULL, with nothing reported, if none. */
const SourceType *named_template(Hlsl *hlsl, const TemplateArgument *argument);
/* An integer as a parameter of that type holds it. Any other term is given back. */
const SourceType *converted_argument(Hlsl *hlsl, const SourceType *argument, const SourceType *parameter_type);
/* Completes the arguments of the frame's scope: converts the values, and gives the unknown ones their defaults. */
bool bind_arguments(Hlsl *hlsl, Location at, const HlslTemplate *template);

/* patterns.c. Each reads syntax that stands under the head, and reports nothing. */

const SourceType *kinds_pattern(Hlsl *hlsl, const TemplateHead *head);
/* Sets a function template's `pattern` and `result`. */
void read_function_patterns(Hlsl *hlsl, HlslTemplate *template);
/* The primary's arguments, with its defaults; NULL if they are too many or too few. */
const SourceType *arguments_pattern(Hlsl *hlsl, const TemplateHead *head, const HlslTemplate *primary,
                                    const TemplateArgument *arguments, bool *needs_substitution);
/* Whether the step's arguments name one of the head's parameters. */
bool step_is_dependent(Hlsl *hlsl, const TemplateHead *head, const Path *step);

/* deduction.c */

/* Whether the pattern fits. It fills in the arguments that the pattern determines, and passes over what it cannot be
   deduced from. */
bool deduce(Hlsl *hlsl, const SourceType *pattern, const SourceType *actual, const SourceType **arguments);
/* Whether each argument that is known is of its parameter's kind: C<T> deduces no type from Size<3>. */
bool are_of_their_kinds(const HlslTemplate *template, const SourceType *const *arguments);
/* Fills in the arguments from a call's, for the parameters from `written` on. */
bool deduce_from_call(Hlsl *hlsl, const HlslTemplate *template, const TemplateCall *call, WrittenArguments arguments);
/* Partial ordering, by the first `count` parts of their patterns. */
bool is_more_specialized(Hlsl *hlsl, const HlslTemplate *one, const HlslTemplate *other, uint32_t count);

/* instances.c */

/* The whole name that it declares, with any qualifiers and <arguments>; NULL for a plain variable or alias. */
const Path *declared_path(const Decl *declaration);
/* The body of the struct that a declaration declares and does nothing else with; NULL for any other. */
const RecordSyntax *declared_struct(const Decl *declaration);
void define_outer_member(Hlsl *hlsl, Location at, TemplateSyntax member, const HlslScope *instance);
/* Defines the instance that `template<> struct Box<int>` or `template<> const int size<int>` names. */
void specialize_explicitly(Hlsl *hlsl, HlslTemplate *primary, TemplateSyntax syntax);

/* function_instances.c */

/* The instance of one of the name's templates that has the declaration's signature. NULL, reported, if none has. */
HlslFunction *declared_instance(Hlsl *hlsl, const Decl *declaration);

#endif
