/* What differs between POSIX and Windows. It keeps windows.h, whose names clash with interface.h's, in one file. */
#ifndef SHC_DRIVER_COMPAT_DXC_SYSTEM_H
#define SHC_DRIVER_COMPAT_DXC_SYSTEM_H

#include <stdio.h>

#include "driver/compat/layer.h"

/* Appends text in another code page: UTF-8's, or that of wchar_t. Returns false if the text is not valid, if the system
   lacks its code page, or if memory runs out, which `out` then tells. */
bool append_converted(Bytes *out, uint32_t to, const void *text, size_t size, uint32_t from);
/* For reading bytes. NULL with errno set if it fails. */
FILE *open_wide_path(const wchar_t *path);
/* CoTaskMemAlloc and CoTaskMemFree, for memory that changes hands with no IMalloc. */
void *task_allocate(size_t size);
void task_free(void *block);

#endif
