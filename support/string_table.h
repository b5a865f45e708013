/* Packs the strings of a .def file into one struct of char arrays, to be indexed by a table of offsets. An array of
   pointers would need relocating each time the program starts. For a row such as `ROW(SIN, "sin", ...)`, FIELD
   declares `char at_SIN[4];` and TEXT gives its initializer. */
#ifndef SHC_SUPPORT_STRING_TABLE_H
#define SHC_SUPPORT_STRING_TABLE_H

#include "support/attributes.h"

#define FIRST_ARGUMENT(first, ...) first
#define STRING_TABLE_FIELD(id, ...) char at_##id[sizeof FIRST_ARGUMENT(__VA_ARGS__, 0)];
#define STRING_TABLE_TEXT(...) FIRST_ARGUMENT(__VA_ARGS__, 0),

#endif
