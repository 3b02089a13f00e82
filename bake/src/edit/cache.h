/* The voxel cache of one profile: the section VOXL of a file. docs/file-format.md describes it. */
#ifndef POLYWALK_BAKE_EDIT_CACHE_H
#define POLYWALK_BAKE_EDIT_CACHE_H

#include "bake/src/edit/sheets.h"

#define PWK_CACHE_VERSION 1

/* Followed by the entries, the giants, the volumes, their points, and the packed voxels. */
typedef struct pwk_cache_header {
    uint32_t version, fingerprint;
    uint32_t entry_count, giant_count, volume_count, point_count;
} pwk_cache_header;

typedef struct pwk_cache_entry {
    pwk_tile_place place;
    uint64_t end; /* Of its packed voxels, which start where those of the entry before end. */
} pwk_cache_entry;

typedef struct pwk_stored_volume {
    uint16_t shape, area;
    uint32_t point_count;
    pwk_bounds bounds;
} pwk_stored_volume;

typedef struct pwk_stored_point {
    float x, z;
} pwk_stored_point;

/* A section, read in place. */
typedef struct pwk_cache {
    pwk_cache_header header;
    const pwk_cache_entry *entries; /* In the order of pwk_tile_key. */
    const pwk_giant *giants;        /* In the order of memcmp, and each only once. */
    const pwk_stored_volume *volumes;
    const pwk_stored_point *points;
    const uint8_t *packed;
} pwk_cache;

/* ---- Making one. The section comes from `arena`, and its size is a multiple of 8. ---- */

/* Voxelizes a plan's level at the places of its region and shard, also at those without ground. It uses the
 * config's runner or threads, and its allocator for scratch memory. The level has to hold every triangle that
 * comes within the margin and two cells of those places. */
pwk_status pwk_build_cache_from_plan(const pwk_plan *plan, pwk_arena *arena, pwk_blob *section,
                                     pwk_error *error);

/* Joins one or more sections, aligned to 8, into what one build over all their places gives. It refuses them
 * if they share a place, or differ in settings or volumes, and says which by their names. */
pwk_status pwk_merge_caches(const pwk_part *sections, uint32_t count, pwk_arena *arena, pwk_blob *merged,
                            pwk_error *error);

typedef struct pwk_packed_place {
    pwk_tile_place place;
    pwk_blob bytes; /* Without any, the place is left out. */
} pwk_packed_place;

typedef struct pwk_cache_contents {
    uint32_t fingerprint;
    const pwk_packed_place *places; /* In order. */
    uint32_t place_count;
    pwk_giant *giants; /* In any order, which writing changes. */
    uint32_t giant_count;
    const pwk_stored_volume *volumes;
    uint32_t volume_count;
    const pwk_stored_point *points;
    uint32_t point_count;
} pwk_cache_contents;

pwk_status pwk_write_cache(const pwk_cache_contents *contents, pwk_arena *arena, pwk_blob *section);

/* ---- Reading ---- */

/* Checks how the parts fit together, but not the packed voxels. */
pwk_status pwk_open_cache(pwk_blob section, pwk_cache *cache, pwk_error *error);

/* Checks those, and gives a summary for each entry. */
pwk_status pwk_survey_cache(const pwk_cache *cache, const pwk_rules *rules, pwk_arena *scratch,
                            pwk_arena *arena, pwk_sheets_summary **summaries, pwk_error *error);

/* Gives the config the cache's volumes, which are not checked. */
pwk_status pwk_read_volumes(const pwk_cache *cache, pwk_arena *arena, pwk_bake_config *config);

/* PWK_NONE if there is none. */
uint32_t pwk_find_cache_entry(const pwk_cache *cache, pwk_tile_place place);

static inline pwk_blob pwk_packed_voxels(const pwk_cache *cache, uint32_t entry)
{
    const uint64_t start = entry > 0 ? cache->entries[entry - 1].end : 0;
    return (pwk_blob){cache->packed + start, (size_t)(cache->entries[entry].end - start)};
}

/* Where the packed voxels start in a section. */
static inline uint64_t pwk_cache_tables_size(const pwk_cache_header *header)
{
    return sizeof *header + header->entry_count * (uint64_t)sizeof(pwk_cache_entry) +
           header->giant_count * (uint64_t)sizeof(pwk_giant) +
           header->volume_count * (uint64_t)sizeof(pwk_stored_volume) +
           header->point_count * (uint64_t)sizeof(pwk_stored_point);
}

#endif
