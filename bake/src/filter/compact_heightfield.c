#include "bake/src/filter/compact_heightfield.h"

#include "common/src/base/simd.h"

pwk_status pwk_surface_create(pwk_window window, size_t capacity, pwk_arena *arena, pwk_surface **surface)
{
    const size_t room = capacity + PWK_MAX_LANES;
    if (room >= PWK_EDGE_SEAM / PWK_DIRECTION_COUNT) {
        return PWK_ERROR_LIMIT;
    }
    PWK_TRY(PWK_NEW(arena, *surface, 1));
    pwk_surface *made = *surface;
    *made = (pwk_surface){.window = window, .span_count = 1};
    PWK_TRY(PWK_NEW(arena, made->first_spans, pwk_window_column_count(&window) + 1 + PWK_MAX_LANES));
    PWK_TRY(PWK_NEW(arena, made->lows, room));
    PWK_TRY(PWK_NEW(arena, made->tops, room));
    PWK_TRY(PWK_NEW(arena, made->ceilings, room));
    PWK_TRY(PWK_NEW(arena, made->columns, room));
    PWK_TRY(PWK_NEW(arena, made->areas, room));
    made->lows[0] = made->tops[0] = made->ceilings[0] = 0;
    made->columns[0] = 0;
    made->areas[0] = PWK_REMOVED;
    return PWK_OK;
}

pwk_status pwk_surface_end_spans(pwk_surface *surface, pwk_arena *arena)
{
    const uint32_t end = surface->span_count;
    for (uint32_t lane = 0; lane < PWK_MAX_LANES; lane++) {
        surface->lows[end + lane] = surface->tops[end + lane] = surface->ceilings[end + lane] = 0;
        surface->columns[end + lane] = INT32_MAX / 2;
        surface->areas[end + lane] = PWK_REMOVED;
    }
    for (uint32_t lane = 0; lane <= PWK_MAX_LANES; lane++) {
        surface->first_spans[pwk_window_column_count(&surface->window) + lane] = end;
    }
    for (uint32_t direction = 0; direction < PWK_DIRECTION_COUNT; direction++) {
        PWK_TRY(PWK_NEW_ZEROED(arena, surface->neighbours[direction], end + PWK_MAX_LANES));
    }
    PWK_TRY(PWK_NEW_ZEROED(arena, surface->cut_of, end));
    const pwk_opening whole = {0, (uint8_t)surface->window.context->params.subdivision};
    return PWK_PUSH(arena, surface->cuts, (pwk_cut){.openings = {whole, whole, whole, whole}});
}

uint32_t pwk_surface_floor_count(const pwk_surface *surface)
{
    return surface ? surface->span_count - 1 : 0;
}

pwk_status pwk_surface_get_floor(const pwk_surface *surface, uint32_t index, pwk_floor *floor)
{
    if (index >= pwk_surface_floor_count(surface) || !floor) {
        return PWK_ERROR_ARGUMENT;
    }
    const uint32_t at = index + 1;
    const pwk_grid_cell cell = pwk_span_cell(surface, at);
    floor->centre = pwk_tile_to_mesh(&surface->window.context->params, surface->window.tile, cell.x + 0.5,
                                     pwk_span_height(surface, at), cell.z + 0.5);
    floor->walkable = pwk_is_walkable(surface, at);
    floor->area = floor->walkable ? surface->areas[at] : PWK_AREA_NOT_WALKABLE;
    return PWK_OK;
}

pwk_status pwk_surface_set_area(pwk_surface *surface, uint32_t index, pwk_area area)
{
    if (index >= pwk_surface_floor_count(surface) || area >= PWK_AREA_COUNT || surface->distances) {
        return PWK_ERROR_ARGUMENT;
    }
    if (surface->areas[index + 1] != PWK_REMOVED) {
        surface->areas[index + 1] = area;
    }
    return PWK_OK;
}
