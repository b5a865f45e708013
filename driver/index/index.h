/* The index of symbols, as the pipeline sees it. It stands between the parser and sema to see each declaration's
   syntax, and afterwards joins that with the front end's log of what each name resolved to. */
#ifndef SHC_DRIVER_INDEX_INDEX_H
#define SHC_DRIVER_INDEX_INDEX_H

#include "ast/unit.h"
#include "driver/shc_index.h"
#include "frontend/frontend.h"

typedef struct Index Index;

/* Turns the log on. The query and the settings must last until index_finish. */
Index *index_new(Context *context, const shc_query *query, const shc_options *options, const Settings *settings,
                 Unit *unit);
/* The includer to give the preprocessor. The file that a cursor is in, the source or one that the includer finds, has
   its text completed there so that it parses. */
Includer index_includer(Index *index, SourceFile *source, Includer includer);
/* The sink to give the parser in place of sema's. Once a cursor has been passed, it unwinds. */
DeclSink index_sink(Index *index, Preprocessor *preprocessor, DeclSink sema);
/* Works out the query's answer from whatever was read, even if the compile unwound. */
void index_finish(Index *index);
/* Whether the query's memo turned out to be out of date. It has been emptied, and the query must be run again. */
bool index_is_void(const Index *index);

#endif
