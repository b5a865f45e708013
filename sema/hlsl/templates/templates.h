/* Templates of structs, functions, aliases and variables, as the rest of sema sees them. An instance is the template's
   syntax analysed again, in a scope where its parameters name the arguments. As in C++, naming Box<int> makes only a
   type: its members are read when something needs them, and a function's body when something calls it. */
#ifndef SHC_SEMA_HLSL_TEMPLATES_TEMPLATES_H
#define SHC_SEMA_HLSL_TEMPLATES_TEMPLATES_H

#include "sema/hlsl/language/state.h"

/* The template<...> of one declaration. */
struct TemplateHead {
    const TemplateParameter *parameters;
    uint32_t count;
    HlslScope *scope; /* around the declaration */
    uint32_t horizon; /* what a namespace declares with this id or a later one came after it */
};

/* A call, for which a function template's arguments are deduced. */
typedef struct TemplateCall {
    const Path *step; /* the function's name, with any arguments that are written out */
    Node *const *arguments;
    uint32_t count;
    bool is_lenient; /* a literal or a vector may convert to the parameter that the other arguments give */
} TemplateCall;

/* What came of trying a function template for a call. */
typedef struct TemplateTrial {
    HlslFunction *instance;    /* NULL if the template does not fit */
    const Diagnostic *failure; /* the error that substitution met, if it came to that */
} TemplateTrial;

void hlsl_declare_template(Hlsl *hlsl, const Decl *declaration);
/* `template struct Box<int>;` and `template float f<float>(float);` */
void hlsl_declare_instantiation(Hlsl *hlsl, const Decl *declaration);

/* The type or variable that a SYMBOL_TEMPLATE gives with the step's arguments. NULL after an error. */
Symbol *hlsl_instantiate(Hlsl *hlsl, const Path *step, HlslTemplate *template);
/* Reads the members of an instance, or of a struct within one, unless that has begun. The scope may be NULL. The struct
   stays incomplete, with nothing reported, if it has no definition yet. */
void hlsl_complete_struct(Hlsl *hlsl, Location at, HlslScope *scope);
/* What the name stands for in a scope of a template's parameters, or NULL. */
Symbol *hlsl_find_parameter(Hlsl *hlsl, HlslScope *scope, const Name *name, NameClass class_);
/* A scope with no parameters, which hides what is declared from now on: for syntax that is analysed again later. */
HlslScope *hlsl_frozen_scope(Hlsl *hlsl);

/* It reports nothing. */
TemplateTrial hlsl_try_template(Hlsl *hlsl, HlslTemplate *template, const TemplateCall *call);
/* Whether it was declared before the horizon. */
bool hlsl_template_precedes(const HlslTemplate *template, uint32_t horizon);
/* The patterns of a function template's parameters, and how many of them have no default argument. */
const SourceType *const *hlsl_template_patterns(const HlslTemplate *template, uint32_t *required);
/* Adds to the latest error that the template was a candidate, and why it did not fit. */
void hlsl_note_template(Hlsl *hlsl, const HlslTemplate *template, const Diagnostic *failure);
/* Breaks a tie between two candidates that suit a call's `count` arguments equally well. */
bool hlsl_is_preferred(Hlsl *hlsl, const HlslFunction *function, const HlslFunction *rival, uint32_t count);

/* Asks for the body of an instance that is called. */
void hlsl_want_body(Hlsl *hlsl, Location at, HlslFunction *function);
/* The same, and analyses it at once. */
void hlsl_define_instance(Hlsl *hlsl, Location at, HlslFunction *function);
/* Analyses the bodies that have been asked for, and those that they ask for. */
void hlsl_define_wanted(Hlsl *hlsl);

#endif
