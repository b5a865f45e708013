/* Blobs, which hold bytes in a code page that may be known, and the conversions between them and UTF-8 text.
   Each function that makes a blob gives NULL if memory runs out. */
#ifndef SHC_DRIVER_COMPAT_DXC_BLOB_H
#define SHC_DRIVER_COMPAT_DXC_BLOB_H

#include "driver/compat/dxc/object.h"

IDxcBlob *blob_copy(IMalloc *allocator, DxcBuffer contents);
/* Refers to the bytes where they are, and keeps a reference to `keeper` unless that is NULL. */
IDxcBlob *blob_borrow(IMalloc *allocator, DxcBuffer contents, void *keeper);
/* Frees the bytes with `owner` in the end, or with CoTaskMemFree if that is NULL. */
IDxcBlob *blob_adopt(IMalloc *allocator, DxcBuffer contents, IMalloc *owner);
/* An IDxcBlobUtf8 or an IDxcBlobWide, by the code page, of UTF-8 text. */
HRESULT blob_of_text(IMalloc *allocator, const char *text, size_t length, uint32_t code_page, IDxcBlob **blob);
/* Of any blob, the program's own too. */
DxcBuffer blob_contents(IDxcBlob *blob);

/* Append as UTF-8, without a byte order mark or terminators. They give E_INVALIDARG for text that is not valid. */
HRESULT append_decoded(Bytes *text, DxcBuffer contents);
HRESULT append_wide_string(Bytes *text, const wchar_t *string);

/* A read-only stream over a blob, in stream.c. */
IStream *stream_new(IMalloc *allocator, IDxcBlob *blob);

#endif
