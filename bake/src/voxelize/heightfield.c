#include "bake/src/voxelize/heightfield.h"

#include "common/src/base/simd.h"

pwk_window pwk_window_of(const pwk_plan *context, const pwk_tile_input *tile)
{
    const pwk_rectangle cells = pwk_rectangle_grown(tile->ground.cells, 1);
    const int32_t head = tile->ground.high + context->params.climb + context->params.headroom;
    return (pwk_window){
        .context = context,
        .tile = tile,
        .first_x = cells.first_x - tile->x * context->params.tile_size,
        .first_z = cells.first_z - tile->z * context->params.tile_size,
        .width = cells.last_x - cells.first_x + 1,
        .depth = cells.last_z - cells.first_z + 1,
        .grid = pwk_coarse_grid_of((pwk_extent){cells, tile->ground.low, pwk_max(tile->ground.low, head)})};
}

pwk_status pwk_add_overflow_page(pwk_span_set *set, pwk_arena *arena)
{
    pwk_span_page page;
    if (set->overflow.count >= PWK_NO_SPAN) {
        return PWK_ERROR_MEMORY;
    }
    PWK_TRY(PWK_NEW(arena, page.spans, PWK_SPANS_IN_PAGE));
    return PWK_PUSH(arena, set->overflow.pages, page);
}

static pwk_status create_span_set(pwk_span_set *set, uint32_t column_count, bool with_areas, pwk_arena *arena)
{
    const uint32_t padded = column_count + PWK_MAX_LANES;
    *set = (pwk_span_set){0};
    PWK_TRY(PWK_NEW(arena, set->lows, padded));
    PWK_TRY(PWK_NEW(arena, set->highs, padded));
    PWK_TRY(PWK_NEW_ZEROED(arena, set->older, padded));
    if (with_areas) {
        PWK_TRY(PWK_NEW_ZEROED(arena, set->areas, padded));
    }
    int32_t *lows = set->lows;
    int32_t *highs = set->highs;
    for (uint32_t column = 0; column < padded; column++) {
        lows[column] = PWK_NO_SPAN;
        highs[column] = -PWK_NO_SPAN;
    }
    return pwk_move_to_overflow(set, 0, arena); /* An empty column is the sentinel. */
}

pwk_status pwk_box_triangles(pwk_window *window, pwk_arena *arena)
{
    const pwk_coarse_grid grid = window->grid;
    const pwk_plan context = *window->context;
    const uint32_t *triangles = pwk_tile_triangles(&context, window->tile);
    const uint32_t count = window->tile->triangle_count;
    const uint32_t ground_count = window->tile->ground_count;
    pwk_coarse_box *boxes;
    PWK_TRY(PWK_NEW(arena, boxes, count));
    for (uint32_t i = 0; i < count; i++) {
        const pwk_grid_triangle shape = pwk_context_triangle(&context, triangles[i]);
        pwk_extent extent = pwk_triangle_extent(&shape);
        if (i < ground_count) {
            extent.cells = pwk_rectangle_grown(extent.cells, 1);
            extent.low -= extent.low < extent.high ? context.params.climb + 1 : 0;
        }
        boxes[i] = pwk_coarse_box_of(&grid, extent);
    }
    window->boxes = boxes;
    return PWK_OK;
}

static pwk_status map_ground(const pwk_window *window, pwk_arena *arena, pwk_occupancy *map)
{
    const pwk_bake_params *params = &window->context->params;
    const pwk_coarse_grid grid = window->grid;
    const int32_t slabs_above = ((params->climb + params->headroom) >> grid.slab_bits) + 1;
    PWK_TRY(pwk_occupancy_create(&grid, arena, map));
    if (window->tile->has_stored_ground) {
        pwk_occupy(map, pwk_coarse_box_of(&grid, grid.extent));
    }
    for (uint32_t i = 0; i < window->tile->ground_count; i++) {
        pwk_coarse_box space = window->boxes[i];
        space.highest = (uint8_t)pwk_min(space.highest + slabs_above, 63);
        pwk_occupy(map, space);
    }
    return PWK_OK;
}

pwk_status pwk_heightfield_create(pwk_window window, pwk_arena *arena, pwk_voxels **voxels)
{
    const uint32_t column_count = pwk_window_column_count(&window);
    PWK_TRY(PWK_NEW(arena, *voxels, 1));
    **voxels = (pwk_voxels){.window = window};
    PWK_TRY(map_ground(&(*voxels)->window, arena, &(*voxels)->near_ground));
    PWK_TRY(create_span_set(&(*voxels)->ground, column_count, window.context->level.areas != NULL, arena));
    return create_span_set(&(*voxels)->solid, column_count, false, arena);
}

static pwk_status unshare_span_set(pwk_span_set *set, uint32_t column_count, pwk_arena *arena)
{
    const pwk_span_set shared = *set;
    const uint32_t padded = column_count + PWK_MAX_LANES;
    *set = (pwk_span_set){0};
    PWK_TRY(PWK_NEW(arena, set->lows, padded));
    PWK_TRY(PWK_NEW(arena, set->highs, padded));
    PWK_TRY(PWK_NEW(arena, set->older, padded));
    memcpy(set->lows, shared.lows, padded * sizeof *set->lows);
    memcpy(set->highs, shared.highs, padded * sizeof *set->highs);
    memcpy(set->older, shared.older, padded * sizeof *set->older);
    if (shared.areas) {
        PWK_TRY(PWK_NEW(arena, set->areas, padded));
        memcpy(set->areas, shared.areas, padded * sizeof *set->areas);
    }
    for (uint32_t page = 0; page < shared.overflow.pages.count; page++) {
        PWK_TRY(pwk_add_overflow_page(set, arena));
        memcpy(set->overflow.pages.items[page].spans, shared.overflow.pages.items[page].spans,
               PWK_SPANS_IN_PAGE * sizeof(pwk_span));
    }
    set->overflow.count = shared.overflow.count;
    return PWK_OK;
}

pwk_status pwk_heightfield_unshare(pwk_voxels *voxels, pwk_arena *arena)
{
    const uint32_t column_count = pwk_window_column_count(&voxels->window);
    PWK_TRY(unshare_span_set(&voxels->ground, column_count, arena));
    return unshare_span_set(&voxels->solid, column_count, arena);
}
