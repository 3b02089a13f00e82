/* The paths that were used last, by what was asked for. */
#ifndef POLYWALK_REQUESTS_CACHE_H
#define POLYWALK_REQUESTS_CACHE_H

#include "query/src/requests/list.h"
#include "query/src/requests/store.h"

/* All that decides a path, in one state of the world. */
typedef struct pwk_trip {
    pwk_vec3 ends[2];
    pwk_stored_options asked;
} pwk_trip;

typedef struct pwk_cache_entry {
    pwk_list_node node; /* Among the used entries or the spare ones. */
    struct pwk_cache_entry *next_in_bucket;
    pwk_trip trip;
    pwk_status status;
    pwk_stored_path found;
} pwk_cache_entry;

typedef struct pwk_cache {
    pwk_store *store;
    uint32_t size; /* Entries, and buckets too. */
    pwk_cache_entry **buckets;
    pwk_list used; /* The least recently used is first. */
    pwk_list spare;
} pwk_cache;

/* A size of zero makes a cache that never holds anything. */
pwk_status pwk_cache_create(pwk_store *store, uint32_t size, pwk_cache *cache);
void pwk_cache_empty(pwk_cache *cache);

/* NULL if the trip is not there; otherwise it counts as used. */
const pwk_cache_entry *pwk_cache_find(pwk_cache *cache, const pwk_trip *trip);

/* For a trip that is not there. Short of memory, it keeps nothing. */
void pwk_cache_add(pwk_cache *cache, const pwk_trip *trip, pwk_status status, const pwk_path *path);

#endif
