/* Makes checking a file at each keystroke cost little more than the code that it uses.

   Most of a real shader is functions in headers that it never calls. A whole check notes which bodies had no
   diagnostic and which of those nothing reaches. The next check compares the text up to the last of them, and if that
   is the same it blanks them before the preprocessor sees them, which leaves prototypes and keeps every offset:

       float unused(float x) { return x; }      float unused(float x) ;(a comment of the same length)

   If the text differs, or if the new code names one of those functions after all, the check starts again, whole. */
#ifndef SHC_DRIVER_INDEX_MEMO_H
#define SHC_DRIVER_INDEX_MEMO_H

#include "driver/index/state.h"

/* NULL if the query has no memo. */
MemoRun *memo_start(Index *index, const shc_options *options);
/* Call with the source, and then with the outcome of each #include, which may be NULL. It may change the text, or
   unwind. */
void memo_take_file(MemoRun *run, SourceFile *file, bool is_edited);
/* Call with each top-level declaration. */
void memo_take_declaration(MemoRun *run, const Decl *declaration);
/* Notes what a whole check has found. Returns false if a shortened one is of no use; the memo is then empty. */
bool memo_finish(MemoRun *run);

#endif
