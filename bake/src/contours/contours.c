/* Traces and simplifies the regions' contours, and gathers their corners by region. */
#include "bake/src/contours/contours.h"

#include "bake/src/contours/simplify.h"
#include "common/src/base/union_find.h"

/* Gives each raw edge that is a corner its number within its region. */
static pwk_status place_corners(const pwk_raw_contours *raw, uint32_t *numbers, pwk_arena *arena,
                                pwk_contours *contours)
{
    const pwk_surface *surface = raw->surface;
    const pwk_raw_edge *edges = raw->edges.items;
    PWK_TRY(PWK_NEW_ZEROED(arena, contours->first_corners, surface->region_count + 1));
    for (uint32_t i = 0; i < raw->edges.count; i++) {
        if (edges[i].is_corner) {
            numbers[i] = contours->first_corners[surface->regions[edges[i].span] + 1]++;
        }
    }
    for (uint32_t region = 0; region < surface->region_count; region++) {
        contours->first_corners[region + 1] += contours->first_corners[region];
    }
    contours->corner_count = contours->first_corners[surface->region_count];
    return PWK_NEW(arena, contours->corners, contours->corner_count);
}

static uint32_t corner_of(const pwk_raw_contours *raw, const uint32_t *numbers, const pwk_contours *contours,
                          uint32_t edge)
{
    return contours->first_corners[raw->surface->regions[raw->edges.items[edge].span]] + numbers[edge];
}

static void copy_corners(const pwk_raw_contours *raw, const uint32_t *numbers, pwk_contours *contours)
{
    const pwk_raw_edge *edges = raw->edges.items;
    for (uint32_t i = 0; i < raw->edges.count; i++) {
        if (!edges[i].is_corner) {
            continue;
        }
        const uint32_t twin = edges[pwk_previous_raw_edge(raw, edges[i].next_corner)].twin;
        contours->corners[corner_of(raw, numbers, contours, i)] = (pwk_contour_corner){
            .at = edges[i].at,
            .next = corner_of(raw, numbers, contours, edges[i].next_corner),
            .twin = twin < PWK_EDGE_SEAM ? corner_of(raw, numbers, contours, twin) : twin,
            .span = edges[i].span,
            .direction = edges[i].direction};
    }
}

static pwk_status share_vertices(pwk_contours *contours, pwk_arena *arena)
{
    pwk_contour_corner *corners = contours->corners;
    uint32_t *sets;
    PWK_TRY(pwk_sets_create(arena, contours->corner_count, &sets));
    for (uint32_t i = 0; i < contours->corner_count; i++) {
        if (corners[i].twin < PWK_EDGE_SEAM) {
            pwk_sets_join(sets, i, corners[corners[i].twin].next);
        }
    }
    contours->vertex_count = pwk_sets_number(sets, contours->corner_count);
    for (uint32_t i = 0; i < contours->corner_count; i++) {
        corners[i].vertex = sets[i];
    }
    return PWK_OK;
}

pwk_status pwk_build_contours(const pwk_surface *surface, pwk_arena *arena, pwk_contours **contours)
{
    if (!surface || !arena || !contours || !surface->regions) {
        return PWK_ERROR_ARGUMENT;
    }
    pwk_raw_contours raw;
    uint32_t *numbers;
    PWK_TRY(PWK_NEW(arena, *contours, 1));
    **contours = (pwk_contours){.surface = surface};
    pwk_arena *scratch = pwk_arena_scratch(arena);
    PWK_TRY(pwk_trace_regions(surface, scratch, &raw));
    PWK_TRY(pwk_simplify_contours(&raw, scratch));
    PWK_TRY(PWK_NEW(scratch, numbers, raw.edges.count));
    PWK_TRY(place_corners(&raw, numbers, arena, *contours));
    copy_corners(&raw, numbers, *contours);
    PWK_TRY(share_vertices(*contours, scratch));
    pwk_arena_reset(scratch);
    return PWK_OK;
}
