#include "query/src/buckets.h"

enum {
    MOST_BUCKETS_ACROSS = 64
};

/* Counts each bucket's entries, or if there is room for them, files them from the bucket's end backward. */
static void file_polygons(const pwk_mesh *mesh, pwk_mesh_tile *tile)
{
    for (uint32_t polygon = tile->first_polygon + tile->bytes.header->polygon_count;
         polygon-- > tile->first_polygon;) {
        const pwk_mesh_polygon *record = &mesh->polygons[polygon];
        const pwk_bucket_range range =
            pwk_buckets_within(tile, pwk_plan_of(record->bounds.min), pwk_plan_of(record->bounds.max));
        for (int32_t z = range.first_z; record->island != PWK_NONE && z <= range.last_z; z++) {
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

pwk_status pwk_fill_buckets(pwk_mesh *mesh, pwk_mesh_tile *tile)
{
    tile->buckets_across =
        pwk_clamp((int32_t)sqrt(tile->bytes.header->polygon_count), 1, MOST_BUCKETS_ACROSS);
    tile->buckets_per_cell = (double)tile->buckets_across / mesh->info.settings.tile_size;
    const uint32_t bucket_count = (uint32_t)(tile->buckets_across * tile->buckets_across);
    PWK_TRY(PWK_NEW_ZEROED(mesh->arena, tile->first_entries, bucket_count + 1));
    file_polygons(mesh, tile);
    uint64_t total = 0;
    for (uint32_t bucket = 0; bucket <= bucket_count; bucket++) {
        total += tile->first_entries[bucket];
        tile->first_entries[bucket] = (uint32_t)total;
    }
    if (total >= PWK_NONE) {
        return PWK_ERROR_MEMORY;
    }
    PWK_TRY(PWK_NEW(mesh->arena, tile->entries, (size_t)total));
    file_polygons(mesh, tile);
    return PWK_OK;
}
