/* The distance field, by a 2-3 chamfer in two sweeps (Borgefors, "Distance transformations in digital
 * images", 1986). It ends at the tile's border, so that a tile depends only on what is near it. */
#include "bake/src/erode/cuts.h"

enum {
    STRAIGHT = 2,
    DIAGONAL = 3
};

/* One of the two sweeps, which run in opposite directions. */
typedef struct sweep {
    const uint32_t *in_row, *to_row; /* The neighbours that lead back, along the row and to the one before. */
    const uint32_t *ahead;           /* Those that lead on along the row. */
    const pwk_area *areas;
    uint16_t *distances;
} sweep;

/* The shortest way to an edge through the four neighbours that the sweep has passed, if that is below
 * `known`. Spans that are not walkable have a distance of zero, so areas need comparing only if there are
 * several. */
static inline uint16_t distance_behind(const sweep *self, size_t span, int32_t known, bool is_mixed)
{
    const uint32_t beside = self->in_row[span];
    const uint32_t above = self->to_row[span];
    if (is_mixed && (self->areas[beside] != self->areas[span] || self->areas[above] != self->areas[span])) {
        return STRAIGHT;
    }
    const int32_t diagonal =
        pwk_min(self->distances[self->in_row[above]], self->distances[self->ahead[above]]) + DIAGONAL;
    const int32_t from_above = pwk_min(pwk_min(self->distances[above] + STRAIGHT, diagonal), known);
    /* The neighbour's distance was written a moment ago. The unsigned comparison keeps the compiler from
     * reordering it, which would lengthen the dependency chain. */
    return (uint16_t)PWK_MIN((uint32_t)from_above, (uint32_t)self->distances[beside] + STRAIGHT);
}

static inline void sweep_both_ways(const pwk_surface *surface, bool is_mixed)
{
    uint32_t *const *neighbours = surface->neighbours;
    const sweep south = {neighbours[PWK_WEST], neighbours[PWK_NORTH], neighbours[PWK_EAST], surface->areas,
                         surface->distances};
    const sweep north = {neighbours[PWK_EAST], neighbours[PWK_SOUTH], neighbours[PWK_WEST], surface->areas,
                         surface->distances};
    const pwk_rectangle cells = pwk_window_interior(&surface->window);
    for (int32_t z = cells.first_z; z <= cells.last_z; z++) {
        const pwk_span_range row = pwk_spans_in_row(surface, cells, z);
        for (size_t span = row.first; span < row.end; span++) {
            if (south.areas[span] < PWK_AREA_NOT_WALKABLE) {
                south.distances[span] = distance_behind(&south, span, INT32_MAX, is_mixed);
            }
        }
    }
    for (int32_t z = cells.last_z; z >= cells.first_z; z--) {
        const pwk_span_range row = pwk_spans_in_row(surface, cells, z);
        for (size_t span = row.end; span-- > row.first;) {
            if (north.distances[span] > STRAIGHT) {
                north.distances[span] = distance_behind(&north, span, north.distances[span], is_mixed);
            }
        }
    }
}

static bool has_several_areas(const pwk_surface *surface)
{
    pwk_area least = PWK_REMOVED;
    for (size_t span = 1; span < surface->span_count; span++) {
        least = PWK_MIN(least, surface->areas[span]);
    }
    uint8_t several = 0;
    for (size_t span = 1; span < surface->span_count; span++) {
        several |= (uint8_t)((surface->areas[span] > least) & (surface->areas[span] < PWK_AREA_NOT_WALKABLE));
    }
    return several;
}

/* Erosion needs these links for as long as carvers may follow. */
static void unlink_closed_edges(pwk_surface *surface)
{
    for (const pwk_cut *cut = surface->cuts.items + 1; cut < surface->cuts.items + surface->cuts.count;
         cut++) {
        for (uint32_t direction = 0; direction < PWK_DIRECTION_COUNT && pwk_is_walkable(surface, cut->span);
             direction++) {
            const uint32_t beside = pwk_span_neighbour(surface, cut->span, direction);
            if (!pwk_is_open(cut, direction) && pwk_is_walkable(surface, beside)) {
                pwk_unlink(surface, (pwk_step_link){cut->span, beside, direction});
            }
        }
    }
}

pwk_status pwk_build_distance_field(pwk_surface *surface, pwk_arena *arena)
{
    if (!surface || !arena) {
        return PWK_ERROR_ARGUMENT;
    }
    PWK_TRY(PWK_NEW_ZEROED(arena, surface->distances, surface->span_count));
    unlink_closed_edges(surface);
    if (has_several_areas(surface)) {
        sweep_both_ways(surface, true);
    } else {
        sweep_both_ways(surface, false);
    }
    return PWK_OK;
}
