#include "driver/file_cache.h"

#include <stdlib.h>
#include <time.h>

#include "frontend/frontend.h"

/* File systems keep times in steps of up to 2 s, so a second write within one step may leave the status as it was. */
enum { SETTLING_SECONDS = 3 };

static CachedFile **link_to(FileCache *cache, const FileStatus *status)
{
    CachedFile **link = &cache->buckets[(status->identity[0] + status->identity[1]) % FILE_CACHE_BUCKETS];
    while (*link && memcmp((*link)->status.identity, status->identity, sizeof status->identity) != 0)
        link = &(*link)->next;
    return link;
}

void cached_file_release(CachedFile *file)
{
    if (!file || atomic_fetch_sub(&file->holders, 1) > 1)
        return;
    free(file->scanned);
    free(file);
}

static void unlist(FileCache *cache, CachedFile **link)
{
    CachedFile *file = *link;
    *link = file->next;
    cache->held -= file->bytes;
    file->is_listed = false;
    cached_file_release(file);
}

/* Drops the files that were used longest ago, about half of them at a time. */
static void keep_within_bound(FileCache *cache)
{
    for (uint64_t age = cache->use_count; cache->held > cache->bound; age /= 2) {
        for (size_t bucket = 0; bucket < FILE_CACHE_BUCKETS; bucket++) {
            for (CachedFile **link = &cache->buckets[bucket]; *link;) {
                if (cache->use_count - (*link)->last_use >= age / 2)
                    unlist(cache, link);
                else
                    link = &(*link)->next;
            }
        }
    }
}

static bool is_same_version(const FileStatus *one, const FileStatus *other)
{
    return one->size == other->size && one->modified == other->modified && one->changed == other->changed;
}

/* Holds what the cache has of the file, if anything, and says whether that is surely its present text. */
static CachedFile *look_up(FileCache *cache, const FileStatus *status, bool *is_current)
{
    lock_take(&cache->lock);
    CachedFile *file = *link_to(cache, status);
    *is_current = file && file->is_settled && is_same_version(&file->status, status);
    if (file) {
        atomic_fetch_add(&file->holders, 1);
        file->last_use = ++cache->use_count;
    }
    lock_release(&cache->lock);
    return file;
}

static CachedFile *read_anew(const char *path, const FileStatus *status)
{
    int64_t latest = MAX(status->modified, status->changed) / 1000000000;
    bool is_settled = (int64_t)time(NULL) - latest >= SETTLING_SECONDS;
    size_t bytes = sizeof(CachedFile) + (size_t)status->size + 1;
    CachedFile *file = malloc(bytes);
    if (!file)
        return NULL;
    *file = (CachedFile){.status = *status, .is_settled = is_settled, .holders = 1, .bytes = bytes};
    if (file_read_exactly(path, file->text, (size_t)status->size))
        return file;
    free(file);
    return NULL;
}

static void list(FileCache *cache, CachedFile *file)
{
    lock_take(&cache->lock);
    CachedFile **link = link_to(cache, &file->status);
    if (*link)
        unlist(cache, link);
    if (file->bytes <= cache->bound) {
        atomic_fetch_add(&file->holders, 1);
        file->next = *link;
        file->is_listed = true;
        file->last_use = ++cache->use_count;
        *link = file;
        cache->held += file->bytes;
        keep_within_bound(cache);
    }
    lock_release(&cache->lock);
}

/* The earlier text, with what has been made of it, still stands. */
static void confirm(FileCache *cache, CachedFile *earlier, const CachedFile *fresh)
{
    lock_take(&cache->lock);
    earlier->status.modified = fresh->status.modified;
    earlier->status.changed = fresh->status.changed;
    earlier->is_settled = fresh->is_settled;
    lock_release(&cache->lock);
}

CachedFile *file_cache_read(FileCache *cache, const char *path, const FileStatus *status)
{
    assert(status->is_regular);
    bool is_current;
    CachedFile *earlier = look_up(cache, status, &is_current);
    if (is_current)
        return earlier;
    CachedFile *fresh = read_anew(path, status);
    if (fresh && earlier && earlier->status.size == status->size &&
        memcmp(earlier->text, fresh->text, (size_t)status->size) == 0) {
        confirm(cache, earlier, fresh);
        free(fresh);
        return earlier;
    }
    cached_file_release(earlier);
    if (fresh)
        list(cache, fresh);
    return fresh;
}

const struct ScannedFile *file_cache_tokens(FileCache *cache, CachedFile *file)
{
    if (file->scanned || atomic_fetch_add(&file->read_count, 1) != 1)
        return file->scanned;
    size_t bytes = 0;
    struct ScannedFile *scanned = frontend_scan(file->text, (size_t)file->status.size, &bytes);
    lock_take(&cache->lock);
    bool fits = scanned && file->is_listed && file->bytes + bytes <= cache->bound;
    if (fits) {
        file->scanned = scanned;
        file->bytes += bytes;
        cache->held += bytes;
        keep_within_bound(cache);
    }
    lock_release(&cache->lock);
    if (!fits)
        free(scanned);
    return file->scanned;
}

size_t file_cache_held(FileCache *cache)
{
    lock_take(&cache->lock);
    size_t held = cache->held;
    lock_release(&cache->lock);
    return held;
}

void file_cache_empty(FileCache *cache)
{
    for (size_t bucket = 0; bucket < FILE_CACHE_BUCKETS; bucket++)
        while (cache->buckets[bucket])
            unlist(cache, &cache->buckets[bucket]);
}
