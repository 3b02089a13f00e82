/* Links neighbouring floors, and applies the ledge filter. */
#include "bake/src/surface.h"

/* The step is the gap between the two floors' ranges of height, so a slope is no step however coarse the
 * cells are. */
static inline bool can_pass(pwk_floor_heights a, pwk_floor_heights b, int32_t climb, int32_t headroom)
{
    const int32_t step = pwk_max(a.low - b.top, b.low - a.top);
    const int32_t opening = pwk_min(a.ceiling, b.ceiling) - pwk_max(a.top, b.top);
    return (step <= climb) & (opening >= headroom);
}

/* Climbs two columns side by side. `other` lies on the given side of `column`. */
static inline void link_columns(const pwk_surface *surface, const pwk_rules *rules, uint32_t column,
                                uint32_t other, pwk_side side)
{
    const uint32_t end = surface->first_floors[column + 1];
    const uint32_t other_end = surface->first_floors[other + 1];
    uint32_t a = surface->first_floors[column];
    uint32_t b = surface->first_floors[other];
    while (a < end && b < other_end) {
        if (can_pass(surface->heights[a], surface->heights[b], rules->climb, rules->headroom)) {
            surface->links[a].to[side] = b;
            surface->links[b++].to[pwk_side_opposite(side)] = a++;
        } else if (surface->heights[a].top < surface->heights[b].top) {
            a++;
        } else {
            b++;
        }
    }
}

static bool has_span_within(const pwk_span_layer *layer, uint32_t column, int32_t low, int32_t high)
{
    for (pwk_span span = pwk_newest_span(layer, column); pwk_is_span(span);
         span = pwk_older_span(layer, span)) {
        if ((span.high >= low) & (span.low < high)) {
            return true;
        }
    }
    return false;
}

/* A side without a link is a drop unless something stands in the way there. */
static bool is_beside_drop(const pwk_surface *surface, const pwk_voxels *voxels, uint32_t floor)
{
    const pwk_window *window = &surface->window;
    const int32_t offsets[PWK_SIDE_COUNT] = {-1, window->width, 1, -window->width};
    const uint32_t column = pwk_window_column(window, surface->cells[floor].x, surface->cells[floor].z);
    const int32_t low = surface->heights[floor].low - window->plan->rules.climb;
    const int32_t high = surface->heights[floor].top + window->plan->rules.headroom;
    for (uint32_t side = 0; side < PWK_SIDE_COUNT; side++) {
        const uint32_t beside = column + (uint32_t)offsets[side];
        if (!pwk_linked(surface, floor, side) && !has_span_within(&voxels->solid, beside, low, high) &&
            !has_span_within(&voxels->ground, beside, low, high)) {
            return true;
        }
    }
    return false;
}

/* Ground may cover only a corner of the cell at its edge, so that cell cannot be trusted. */
static void remove_ledges(pwk_surface *surface, const pwk_voxels *voxels)
{
    for (uint32_t floor = 1; floor < surface->floor_count; floor++) {
        const uint32_t *to = surface->links[floor].to;
        if (!(to[PWK_WEST] && to[PWK_SOUTH] && to[PWK_EAST] && to[PWK_NORTH]) &&
            is_beside_drop(surface, voxels, floor)) {
            surface->areas[floor] = PWK_REMOVED;
        }
    }
}

void pwk_link_floors(pwk_surface *surface, const pwk_voxels *voxels)
{
    const pwk_rules rules = surface->window.plan->rules;
    const uint32_t width = (uint32_t)surface->window.width;
    const uint32_t column_count = pwk_window_column_count(&surface->window);
    for (uint32_t column = width; column < column_count; column++) {
        link_columns(surface, &rules, column, column - 1, PWK_WEST);
        link_columns(surface, &rules, column, column - width, PWK_NORTH);
    }
    remove_ledges(surface, voxels);
}
