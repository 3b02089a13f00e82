#include "bake/src/cache/merge.h"

#include "bake/src/cache/write.h"

#include <stdlib.h>

typedef struct merger {
    const pwk_part *sections;
    pwk_cache *caches; /* For each section. */
    pwk_arena *arena;
    PWK_ARRAY(pwk_packed_place) places;
    PWK_ARRAY(pwk_oversized_triangle) oversized;
} merger;

static bool have_same_volumes(const pwk_cache *a, const pwk_cache *b)
{
    return a->header.volume_count == b->header.volume_count &&
           a->header.point_count == b->header.point_count &&
           memcmp(a->volumes, b->volumes, (size_t)(a->packed - (const uint8_t *)a->volumes)) == 0;
}

static pwk_status take_parts(merger *self, const pwk_cache *cache)
{
    for (uint32_t i = 0; i < cache->header.entry_count; i++) {
        PWK_TRY(PWK_PUSH(self->arena, self->places,
                         (pwk_packed_place){cache->entries[i].place, pwk_packed_voxels(cache, i)}));
    }
    for (uint32_t i = 0; i < cache->header.oversized_count; i++) {
        PWK_TRY(PWK_PUSH(self->arena, self->oversized, cache->oversized[i]));
    }
    return PWK_OK;
}

static int compare_places(const void *a, const void *b)
{
    const uint64_t key_a = pwk_place_key(((const pwk_packed_place *)a)->place);
    const uint64_t key_b = pwk_place_key(((const pwk_packed_place *)b)->place);
    return (key_a > key_b) - (key_a < key_b);
}

/* The first cache from `start` on that holds a place. There is one. */
static uint32_t next_holder(const merger *self, uint32_t start, pwk_tile_place place)
{
    while (pwk_find_cache_entry(&self->caches[start], place) == PWK_NONE) {
        start++;
    }
    return start;
}

static pwk_status refuse_shared_place(const merger *self, pwk_tile_place place, pwk_error *error)
{
    const uint32_t first = next_holder(self, 0, place);
    return PWK_FAIL(
        error, PWK_ERROR_ARGUMENT,
        "%s and %s both have voxels for tile (%d, %d); bake each with a region of its own (--region)",
        self->sections[first].name, self->sections[next_holder(self, first + 1, place)].name, place.x,
        place.z);
}

static pwk_status sort_places(merger *self, pwk_error *error)
{
    pwk_packed_place *places = self->places.items;
    if (self->places.count > 0) {
        qsort(places, self->places.count, sizeof *places, compare_places);
    }
    for (uint32_t i = 1; i < self->places.count; i++) {
        if (compare_places(&places[i - 1], &places[i]) == 0) {
            return refuse_shared_place(self, places[i].place, error);
        }
    }
    return PWK_OK;
}

static pwk_status open_section(merger *self, uint32_t index, pwk_error *error)
{
    const pwk_part *section = &self->sections[index];
    pwk_cache *cache = &self->caches[index];
    pwk_error cause;
    const pwk_status status = pwk_open_cache((pwk_blob){section->data, section->size}, cache, &cause);
    if (status != PWK_OK) {
        return PWK_FAIL(error, status, "%s: %s", section->name, cause.message);
    }
    if (cache->header.version != self->caches->header.version) {
        return PWK_FAIL(
            error, PWK_ERROR_ARGUMENT,
            "%s does not match %s: its voxels were kept by another release. Bake the older one again",
            section->name, self->sections->name);
    }
    const char *difference = cache->header.fingerprint != self->caches->header.fingerprint ? "settings"
                             : !have_same_volumes(cache, self->caches)                     ? "volumes"
                                                                                           : NULL;
    if (difference) {
        return PWK_FAIL(error, PWK_ERROR_ARGUMENT, "%s does not match %s: its voxels were kept with other %s",
                        section->name, self->sections->name, difference);
    }
    return PWK_OK;
}

static pwk_status merge(merger *self, uint32_t count, pwk_blob *merged, pwk_error *error)
{
    PWK_TRY(PWK_NEW(self->arena, self->caches, count));
    for (uint32_t i = 0; i < count; i++) {
        PWK_TRY(open_section(self, i, error));
        PWK_TRY(take_parts(self, &self->caches[i]));
    }
    const pwk_cache first = self->caches[0];
    PWK_TRY(sort_places(self, error));
    const pwk_cache_contents contents = {
        first.header.version,  first.header.fingerprint, self->places.items, self->places.count,
        self->oversized.items, self->oversized.count,    first.volumes,      first.header.volume_count,
        first.points,          first.header.point_count};
    return pwk_write_cache(&contents, self->arena, merged);
}

pwk_status pwk_merge_caches(const pwk_part *sections, uint32_t count, pwk_arena *arena, pwk_blob *merged,
                            pwk_error *error)
{
    const pwk_status status = merge(&(merger){.sections = sections, .arena = arena}, count, merged, error);
    return pwk_report_out_of_memory(status, error);
}
