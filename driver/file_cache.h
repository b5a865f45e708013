/* The files that a session keeps between compiles. Threads may share a cache. */
#ifndef SHC_DRIVER_FILE_CACHE_H
#define SHC_DRIVER_FILE_CACHE_H

#include "support/file.h"
#include "support/lock.h"

/* One version of a file. Its text never changes: a newer version is another CachedFile. */
typedef struct CachedFile {
    struct CachedFile *next; /* in its bucket */
    FileStatus status;
    bool is_settled; /* it was so old when it was read that any change will show in its status */
    bool is_listed;  /* the cache has it, and counts its bytes */
    atomic_uint holders;
    uint64_t last_use;
    size_t bytes;
    atomic_uint read_count;
    _Atomic(struct ScannedFile *) scanned;
    char text[];
} CachedFile;

enum { FILE_CACHE_BUCKETS = 1024 };

/* Start with `FileCache cache = {.bound = bytes};`. */
typedef struct FileCache {
    Lock lock;
    size_t bound;
    size_t held;
    uint64_t use_count;
    CachedFile *buckets[FILE_CACHE_BUCKETS];
} FileCache;

/* The present text of a regular file, whose status was just taken. The caller releases it. NULL if it cannot be read,
   or if memory runs out. */
CachedFile *file_cache_read(FileCache *cache, const char *path, const FileStatus *status);
/* Its tokens, which are made when a second compile asks; NULL until then, or if there is no room for them. */
const struct ScannedFile *file_cache_tokens(FileCache *cache, CachedFile *file);
void cached_file_release(CachedFile *file);
size_t file_cache_held(FileCache *cache);
void file_cache_empty(FileCache *cache);

#endif
