/* Erosion by the agent's radius, from the true walls. Voxels tell on which storey and in which cells the
 * ground ends. The triangles tell where in those cells, and what is left of each cell near them is kept as a
 * cut. */
#include "bake/src/erode/erode.h"

#include "bake/src/erode/cut_shapes.h"
#include "bake/src/erode/enclosure.h"
#include "bake/src/erode/true_edges.h"
#include "bake/src/filter/volumes.h"

/* Erosion covers these cells anyway, unless the radius is below their diagonal. */
static void remove_ledges(pwk_surface *surface, const pwk_rim *rim, const pwk_rim_contacts *contacts)
{
    for (uint32_t i = 0; i < rim->edges.count; i++) {
        const pwk_rim_edge *edge = &rim->edges.items[i];
        if (edge->kind == PWK_RIM_LEDGE && pwk_is_walkable(surface, edge->span) &&
            !pwk_fills_cell(rim, contacts, i)) {
            surface->areas[edge->span] = PWK_REMOVED;
        }
    }
}

static void remove_forbidden_spans(pwk_surface *surface)
{
    pwk_area *areas = surface->areas;
    for (size_t span = 1, end = surface->span_count; span < end; span++) {
        areas[span] = areas[span] == PWK_AREA_NOT_WALKABLE ? PWK_REMOVED : areas[span];
    }
}

static pwk_status erode_from_rim(pwk_surface *surface, const pwk_rim *rim, const pwk_outline_edges *outlines,
                                 bool is_eroded, pwk_arena *arena)
{
    pwk_arena *scratch = pwk_arena_scratch(arena);
    pwk_rim_contacts contacts;
    pwk_arena *brief = pwk_arena_scratch(scratch);
    pwk_rim_walls walls;
    pwk_wall_visits visits;
    PWK_TRY(pwk_find_contacts(surface, rim, outlines, scratch, &contacts));
    PWK_TRY(pwk_join_walls(&surface->window, rim, &contacts, brief, &walls));
    PWK_TRY(pwk_subtract_capsules(surface, rim, &walls, arena, brief, &visits));
    if (surface->window.context->params.roughness > 0) {
        remove_ledges(surface, rim, &contacts);
    }
    pwk_shape_cuts(surface, &walls, &visits);
    pwk_arena_reset(brief);
    if (!is_eroded) {
        PWK_TRY(pwk_mark_enclosure(surface, rim, &contacts, arena));
    }
    return PWK_OK;
}

pwk_status pwk_erode(pwk_surface *surface, pwk_arena *arena)
{
    if (!surface || !arena || surface->distances) {
        return PWK_ERROR_ARGUMENT;
    }
    pwk_rim rim;
    pwk_outline_edges outlines = {0};
    PWK_TRY(pwk_trace_rim(surface, pwk_arena_scratch(arena), &rim));
    if (rim.edges.count > 0) {
        PWK_TRY(pwk_outline_forbidden_volumes(surface, pwk_arena_scratch(arena), &outlines));
        PWK_TRY(erode_from_rim(surface, &rim, &outlines, false, arena));
    }
    remove_forbidden_spans(surface);
    pwk_arena_reset(pwk_arena_scratch(arena));
    return PWK_OK;
}

pwk_status pwk_erode_further(pwk_surface *surface, pwk_rectangle cells, const pwk_outline_edges *outlines,
                             pwk_arena *arena)
{
    const pwk_grid_cell origin = pwk_window_origin(&surface->window);
    const pwk_rectangle in_tile = {cells.first_x - origin.x, cells.first_z - origin.z,
                                   cells.last_x - origin.x, cells.last_z - origin.z};
    pwk_rim rim;
    PWK_TRY(pwk_trace_rim_again(surface, pwk_rectangle_grown(in_tile, 2), pwk_arena_scratch(arena), &rim));
    if (rim.edges.count > 0) {
        PWK_TRY(erode_from_rim(surface, &rim, outlines, true, arena));
    }
    remove_forbidden_spans(surface);
    pwk_arena_reset(pwk_arena_scratch(arena));
    return PWK_OK;
}
