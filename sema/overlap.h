/* Finds members of a block that lie over one another, as stated offsets can make them. */
#ifndef SHC_SEMA_OVERLAP_H
#define SHC_SEMA_OVERLAP_H

#include "ast/layout.h"
#include "support/context.h"

/* Reports each member that starts within another. It does not look into nested structs. */
void report_overlaps(Context *context, Severity severity, const Record *record, LayoutRules rules);

#endif
