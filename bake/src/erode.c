/* Erosion by true distance, in time that does not depend on the radius.
 *
 * A Euclidean distance transform separates into rows and columns (Meijster, Roerdink and Hesselink, "A
 * general algorithm for computing distance transforms in linear time", 2000). Erosion needs less than
 * that: a floor that is `gap` cells along its row from an obstacle lies on a chord of the obstacle's disc,
 * and only the length of that chord has to be passed up and down the column. */
#include "bake/src/erode.h"

enum {
    LONGEST_GAP = PWK_MAX_RADIUS_CELLS + 2
};

/* For each gap, how many cells of the disc there are from the obstacle's row outward. */
static void measure_chords(const pwk_rules *rules, uint8_t chords[LONGEST_GAP + 1])
{
    int32_t length = rules->erosion_reach + 1;
    for (int32_t gap = 0; gap <= LONGEST_GAP; gap++) {
        while (length > 0 && (length - 1) * (length - 1) + gap * gap >= rules->clearance_squared) {
            length--;
        }
        chords[gap] = (uint8_t)length;
    }
}

/* Floors with an area from PWK_AREA_NOT_WALKABLE to `last_obstacle` are obstacles. With PWK_REMOVED, so are
 * missing links. */
static pwk_status erode_rows(pwk_surface *surface, pwk_floor_range rows, pwk_area last_obstacle,
                             pwk_arena *arena)
{
    const uint32_t *west = surface->links[PWK_WEST];
    const uint32_t *south = surface->links[PWK_SOUTH];
    const uint32_t *east = surface->links[PWK_EAST];
    const uint32_t *north = surface->links[PWK_NORTH];
    pwk_area *areas = surface->areas;
    uint8_t chords[LONGEST_GAP + 1];
    uint8_t *gaps;
    uint8_t *depths; /* How many more cells along the column some disc covers. */
    PWK_TRY(PWK_NEW(arena, gaps, surface->floor_count));
    PWK_TRY(PWK_NEW_ZEROED(arena, depths, surface->floor_count));
    measure_chords(&surface->window.plan->rules, chords);
    gaps[0] = last_obstacle == PWK_REMOVED ? 0 : LONGEST_GAP;
    depths[0] = chords[gaps[0]];

    for (size_t floor = rows.first; floor < rows.end; floor++) {
        gaps[floor] =
            areas[floor] >= PWK_AREA_NOT_WALKABLE && areas[floor] <= last_obstacle ? 0 : LONGEST_GAP;
    }
    for (size_t floor = rows.first; floor < rows.end; floor++) {
        gaps[floor] = (uint8_t)pwk_min(gaps[floor], gaps[west[floor]] + 1);
    }
    for (size_t floor = rows.end; floor-- > rows.first;) {
        const int32_t gap = pwk_min(gaps[floor], gaps[east[floor]] + 1);
        gaps[floor] = (uint8_t)gap;
        depths[floor] = (uint8_t)pwk_max(chords[gap], depths[south[floor]] - 1);
    }
    for (size_t floor = rows.first; floor < rows.end; floor++) {
        depths[floor] = (uint8_t)pwk_max(depths[floor], depths[north[floor]] - 1);
    }
    for (size_t floor = rows.first; floor < rows.end; floor++) {
        areas[floor] |= depths[floor] > 0 ? PWK_REMOVED : 0;
    }
    return PWK_OK;
}

pwk_status pwk_erode(pwk_surface *surface, pwk_arena *arena)
{
    if (!surface || !arena || surface->distances) {
        return PWK_ERROR_ARGUMENT;
    }
    return erode_rows(surface, (pwk_floor_range){1, surface->floor_count}, PWK_REMOVED, arena);
}

pwk_status pwk_erode_further(pwk_surface *surface, pwk_floor_range rows, pwk_arena *arena)
{
    return erode_rows(surface, rows, PWK_AREA_NOT_WALKABLE, arena);
}
