#include "query/src/requests/cache.h"

#include "common/src/checksum.h"
#include "common/src/fail.h"
#include "common/src/memory.h"

static bool points_agree(pwk_vec3 a, pwk_vec3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static bool filters_agree(const pwk_filter *a, const pwk_filter *b)
{
    if (!a || !b) {
        return a == b;
    }
    for (uint32_t area = 0; area < PWK_AREA_COUNT; area++) {
        if (a->costs[area] != b->costs[area]) {
            return false;
        }
    }
    return a->areas == b->areas && a->required_flags == b->required_flags &&
           a->excluded_flags == b->excluded_flags;
}

static bool options_agree(const pwk_query_options *a, const pwk_query_options *b)
{
    return a->snap_sideways == b->snap_sideways && a->snap_vertical == b->snap_vertical &&
           a->mode == b->mode && a->mark_area_changes == b->mark_area_changes &&
           a->follow_ground == b->follow_ground && a->corner_padding == b->corner_padding &&
           filters_agree(a->filter, b->filter);
}

static bool trips_agree(const pwk_trip *a, const pwk_trip *b)
{
    return points_agree(a->ends[0], b->ends[0]) && points_agree(a->ends[1], b->ends[1]) &&
           options_agree(&a->asked.options, &b->asked.options);
}

/* A callback may change its answers without any change of revision. */
static bool may_hold(const pwk_cache *cache, const pwk_trip *trip)
{
    const pwk_filter *filter = trip->asked.options.filter;
    return cache->size > 0 && !(filter && (filter->accept || filter->weigh));
}

static pwk_cache_entry **bucket_of(const pwk_cache *cache, const pwk_trip *trip)
{
    return &cache->buckets[(pwk_checksum(trip->ends, sizeof trip->ends) >> 32) % cache->size];
}

pwk_status pwk_cache_create(pwk_store *store, uint32_t size, pwk_cache *cache)
{
    *cache = (pwk_cache){.store = store, .size = size};
    pwk_cache_entry *entries;
    PWK_TRY(PWK_NEW(store->arena, entries, size));
    cache->buckets = pwk_arena_allocate_zeroed(store->arena, size, sizeof(pwk_cache_entry *));
    for (uint32_t index = 0; index < size; index++) {
        pwk_list_append(&cache->spare, &entries[index].node);
    }
    return cache->buckets ? PWK_OK : PWK_ERROR_MEMORY;
}

static void evict_oldest(pwk_cache *cache)
{
    pwk_cache_entry *oldest = pwk_list_first(&cache->used);
    pwk_cache_entry **link = bucket_of(cache, &oldest->trip);
    while (*link != oldest) {
        link = &(*link)->next_in_bucket;
    }
    *link = oldest->next_in_bucket;
    pwk_store_drop(cache->store, oldest->trip.asked.block);
    pwk_store_drop(cache->store, oldest->found.block);
    pwk_list_remove(&cache->used, &oldest->node);
    pwk_list_append(&cache->spare, &oldest->node);
}

void pwk_cache_empty(pwk_cache *cache)
{
    while (cache->used.first) {
        evict_oldest(cache);
    }
}

const pwk_cache_entry *pwk_cache_find(pwk_cache *cache, const pwk_trip *trip)
{
    pwk_cache_entry *entry = may_hold(cache, trip) ? *bucket_of(cache, trip) : NULL;
    while (entry && !trips_agree(&entry->trip, trip)) {
        entry = entry->next_in_bucket;
    }
    if (entry) {
        pwk_list_remove(&cache->used, &entry->node);
        pwk_list_append(&cache->used, &entry->node);
    }
    return entry;
}

static pwk_status fill_entry(pwk_store *store, const pwk_trip *trip, const pwk_path *path,
                             pwk_cache_entry *entry)
{
    entry->trip = *trip;
    PWK_TRY(pwk_store_options(store, &trip->asked.options, &entry->trip.asked));
    const pwk_status status = pwk_store_path(store, path, &entry->found);
    if (status != PWK_OK) {
        pwk_store_drop(store, entry->trip.asked.block);
    }
    return status;
}

void pwk_cache_add(pwk_cache *cache, const pwk_trip *trip, pwk_status status, const pwk_path *path)
{
    if (!may_hold(cache, trip)) {
        return;
    }
    if (!cache->spare.first) {
        evict_oldest(cache);
    }
    pwk_cache_entry *entry = pwk_list_first(&cache->spare);
    if (fill_entry(cache->store, trip, path, entry) == PWK_OK) {
        pwk_cache_entry **bucket = bucket_of(cache, trip);
        entry->status = status;
        entry->next_in_bucket = *bucket;
        *bucket = entry;
        pwk_list_remove(&cache->spare, &entry->node);
        pwk_list_append(&cache->used, &entry->node);
    }
}
