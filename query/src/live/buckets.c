#include "query/src/buckets.h"

#include "query/src/live/swap.h"

enum {
    MOST_BUCKETS_ACROSS = 64
};

/* Counts each bucket's entries, or if there is room for them, files them from the bucket's end backward. */
static void file_polygons(pwk_newcomer *made)
{
    pwk_mesh_tile *tile = &made->tile;
    for (uint32_t polygon = tile->bytes.header->polygon_count; polygon-- > 0;) {
        const pwk_bounds *bounds = &made->polygons[polygon].bounds;
        const pwk_bucket_range range =
            pwk_buckets_within(tile, pwk_plan_of(bounds->min), pwk_plan_of(bounds->max));
        for (int32_t z = range.first_z; z <= range.last_z; z++) {
            for (int32_t x = range.first_x; x <= range.last_x; x++) {
                uint32_t *first = &tile->first_entries[z * tile->buckets_across + x];
                if (tile->entries) {
                    tile->entries[--*first] = polygon;
                } else {
                    ++*first;
                }
            }
        }
    }
}

pwk_status pwk_fill_buckets(const pwk_mesh *mesh, pwk_newcomer *made)
{
    pwk_mesh_tile *tile = &made->tile;
    tile->buckets_across =
        pwk_clamp((int32_t)sqrt(tile->bytes.header->polygon_count), 1, MOST_BUCKETS_ACROSS);
    tile->buckets_per_cell = (double)tile->buckets_across / mesh->info.settings.tile_size;
    const uint32_t bucket_count = (uint32_t)(tile->buckets_across * tile->buckets_across);
    PWK_TRY(PWK_OBTAIN(mesh, tile->first_entries, bucket_count + 1));
    memset(tile->first_entries, 0, (bucket_count + 1) * sizeof *tile->first_entries);
    file_polygons(made);
    uint64_t total = 0;
    for (uint32_t bucket = 0; bucket <= bucket_count; bucket++) {
        total += tile->first_entries[bucket];
        tile->first_entries[bucket] = (uint32_t)total;
    }
    PWK_TRY(total < PWK_NONE / sizeof *tile->entries ? PWK_OBTAIN(mesh, tile->entries, total)
                                                     : PWK_ERROR_MEMORY);
    file_polygons(made);
    return PWK_OK;
}
