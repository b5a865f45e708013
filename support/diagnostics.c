#include "support/diagnostics.h"

#include "support/context.h"

enum { LONGEST_TOKEN_SHOWN = 200 };

static void add_note(Diagnostics *diagnostics, Diagnostic *note)
{
    assert(diagnostics->latest);
    while (diagnostics->latest->next)
        diagnostics->latest = diagnostics->latest->next;
    diagnostics->latest->next = note;
    diagnostics->latest = note;
}

static void add_diagnostic(Context *context, Diagnostic *diagnostic)
{
    Diagnostics *diagnostics = &context->diagnostics;
    vector_push(&context->arena, &diagnostics->reported, diagnostic);
    diagnostics->latest = diagnostic;
    if (diagnostic->severity == SEVERITY_ERROR && ++diagnostics->error_count == LIMIT_DIAGNOSTICS)
        report_fatal(context, NO_LOCATION, "", "too many errors: the limit is %d", LIMIT_DIAGNOSTICS);
}

static bool is_dropped(const Diagnostics *diagnostics, Severity severity)
{
    if (severity == SEVERITY_WARNING)
        return diagnostics->drops_warnings || diagnostics->reported.count >= LIMIT_DIAGNOSTICS;
    return severity == SEVERITY_NOTE && !diagnostics->latest;
}

/* What was asked for, before -w, -Werror and their kin have their say. */
typedef struct Report {
    Severity severity;
    WarningName name;
    Location at;
    const char *token;
} Report;

static void PRINTF_LIKE(3, 0) add_report(Context *context, Report report, const char *format, va_list arguments)
{
    Diagnostics *diagnostics = &context->diagnostics;
    Severity severity = report.severity == SEVERITY_CAUTION ? SEVERITY_WARNING : report.severity;
    WarningLevel level = WARNING_IS_NEVER_ERROR;
    if (report.severity == SEVERITY_WARNING)
        level = warning_policy_at(context, report.at).levels[report.name];
    if (level == WARNING_IS_OFF || is_dropped(diagnostics, severity)) {
        diagnostics->latest = NULL;
        return;
    }
    bool fails = level == WARNING_IS_ERROR || (level == WARNING_IS_ON && diagnostics->warnings_fail);
    const char *token = report.token;
    Text message = {.arena = &context->arena};
    text_format_list(&message, format, arguments);
    Diagnostic *diagnostic = arena_new(&context->arena, Diagnostic);
    diagnostic->severity = fails ? SEVERITY_ERROR : severity;
    diagnostic->name = report.name;
    diagnostic->at = report.at;
    diagnostic->token = token ? arena_string(&context->arena, token, MIN(strlen(token), LONGEST_TOKEN_SHOWN)) : "";
    diagnostic->message = text_string(&message);
    diagnostic->linking = diagnostics->linking;
    if (severity == SEVERITY_NOTE)
        add_note(diagnostics, diagnostic);
    else
        add_diagnostic(context, diagnostic);
}

void report_list(Context *context, Severity severity, Location at, const char *token, const char *format,
                 va_list arguments)
{
    add_report(context, (Report){severity, WARNING_UNNAMED, at, token}, format, arguments);
}

void report_named_warning(Context *context, WarningName name, Location at, const char *token, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_report(context, (Report){SEVERITY_WARNING, name, at, token}, format, arguments);
    va_end(arguments);
}

void report(Context *context, Severity severity, Location at, const char *token, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report_list(context, severity, at, token, format, arguments);
    va_end(arguments);
}

void report_error(Context *context, Location at, const char *token, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report_list(context, SEVERITY_ERROR, at, token, format, arguments);
    va_end(arguments);
}

void report_warning(Context *context, Location at, const char *token, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report_list(context, SEVERITY_WARNING, at, token, format, arguments);
    va_end(arguments);
}

void report_invalid_module(Context *context, Location at, const char *token, const char *reason)
{
    report(context, SEVERITY_CAUTION, at, token, "%s, so the module will not be valid", reason);
}

void report_note(Context *context, Location at, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report_list(context, SEVERITY_NOTE, at, "", format, arguments);
    va_end(arguments);
}

void report_unknown_name(Context *context, const char *suggestion)
{
    Diagnostic *error = vector_last(&context->diagnostics.reported);
    assert(error->severity == SEVERITY_ERROR);
    error->names_unknown = true;
    if (!suggestion)
        return;
    report_note(context, NO_LOCATION, "did you mean '%s'?", suggestion);
    Place place = source_exact_place(context, error->at);
    uint32_t length = (uint32_t)strlen(error->token);
    bool is_written_there = place.file && strncmp(place.file->text + place.offset, error->token, length) == 0;
    if (is_written_there)
        error->fix = arena_clone(&context->arena, (&(Fix){error->at, length, suggestion}));
}

_Noreturn void report_fatal(Context *context, Location at, const char *token, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report_list(context, SEVERITY_ERROR, at, token, format, arguments);
    va_end(arguments);
    context_unwind(context, UNWOUND_BY_ERROR);
}

/* Subtracting one wraps NO_LOCATION round to the end. */
static bool comes_after(const Diagnostic *one, const Diagnostic *other)
{
    return one->at - 1 > other->at - 1;
}

/* An insertion sort: they are few, and nearly in order already. */
void diagnostics_sort(Context *context, uint32_t first)
{
    Diagnostic **items = context->diagnostics.reported.items;
    for (uint32_t i = first + 1; i < context->diagnostics.reported.count; i++) {
        Diagnostic *moved = items[i];
        uint32_t place = i;
        for (; place > first && comes_after(items[place - 1], moved); place--)
            items[place] = items[place - 1];
        items[place] = moved;
    }
}
