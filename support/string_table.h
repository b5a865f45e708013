/* For turning the strings of a .def file into one block of text and a table of offsets. An array of pointers would
   have to be relocated each time the program starts. The string is the first of the variable arguments. */
#ifndef SHC_SUPPORT_STRING_TABLE_H
#define SHC_SUPPORT_STRING_TABLE_H

#include "support/attributes.h"

#define FIRST_ARGUMENT(first, ...) first
#define STRING_TABLE_FIELD(id, ...) char at_##id[sizeof FIRST_ARGUMENT(__VA_ARGS__, 0)];
#define STRING_TABLE_TEXT(...) FIRST_ARGUMENT(__VA_ARGS__, 0),

#endif
