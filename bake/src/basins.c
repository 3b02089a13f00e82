/* A watershed by steepest ascent: each floor belongs with its neighbour farthest from the walls (Meijster
 * and Roerdink, "A disjoint set algorithm for the watershed transform", 1998).
 *
 * A basin also stays within one band of heights, lower than the agent. Floors of one column are farther
 * apart than that, so no basin passes over itself, even on spiral stairs. */
#include "bake/src/basins.h"

#include "common/src/sets.h"

typedef struct surveyor {
    const pwk_surface *surface;
    pwk_arena *arena;
    pwk_basins *basins;
    pwk_table pass_of_pair;
} surveyor;

/* Floors may share a basin if their kinds are equal: the band above the area. */
static void classify(const pwk_surface *surface, uint32_t *kinds)
{
    uint32_t band_bits = 0;
    while (2 << band_bits <= surface->window.plan->rules.headroom) {
        band_bits++;
    }
    for (uint32_t floor = 0; floor < surface->floor_count; floor++) {
        /* The offset keeps floors at round heights, with their noise, away from the edges of a band. */
        const uint32_t height =
            (uint32_t)(surface->heights[floor].top + 2 * PWK_HEIGHT_LIMIT) + (3u << band_bits) / 7;
        kinds[floor] = height >> band_bits << 8 | surface->areas[floor];
    }
}

/* Among equals the earlier floor wins, so that a level ridge makes one basin. */
static inline uint32_t uphill_from(const pwk_surface *surface, const uint32_t *kinds, uint32_t floor)
{
    uint64_t best = pwk_key(surface->distances[floor], ~floor);
    for (uint32_t side = 0; side < PWK_SIDE_COUNT; side++) {
        const uint32_t beside = pwk_linked(surface, floor, side);
        const uint64_t key =
            pwk_key(surface->distances[beside], ~beside) & -(uint64_t)(kinds[beside] == kinds[floor]);
        best = PWK_MAX(best, key);
    }
    return ~pwk_key_index(best);
}

static pwk_status label_floors(const pwk_surface *surface, pwk_arena *arena, pwk_basins *basins)
{
    uint32_t *kinds;
    PWK_TRY(PWK_NEW(arena, kinds, surface->floor_count));
    PWK_TRY(pwk_sets_create(arena, surface->floor_count, &basins->of_floor));
    classify(surface, kinds);
    for (uint32_t floor = 1; floor < surface->floor_count; floor++) {
        if (surface->distances[floor]) {
            pwk_sets_join(basins->of_floor, floor, uphill_from(surface, kinds, floor));
        } else {
            basins->of_floor[floor] = 0;
        }
    }
    basins->count = pwk_sets_number(basins->of_floor, surface->floor_count);
    return PWK_OK;
}

static pwk_status note_overlap(surveyor *self, uint32_t floor, uint32_t other)
{
    pwk_keys *overlaps = &self->basins->overlaps;
    const uint64_t pair = pwk_key(self->basins->of_floor[floor], self->basins->of_floor[other]);
    if (!pwk_key_index(pair) || (overlaps->count && overlaps->items[overlaps->count - 1] == pair)) {
        return PWK_OK;
    }
    return PWK_PUSH(self->arena, *overlaps, pair);
}

static inline bool share_column(const pwk_surface *surface, uint32_t a, uint32_t b)
{
    return memcmp(&surface->cells[a], &surface->cells[b], sizeof(pwk_cell)) == 0;
}

static pwk_status note_pass(surveyor *self, uint32_t floor, uint32_t beside)
{
    const pwk_surface *surface = self->surface;
    const uint32_t a = self->basins->of_floor[floor];
    const uint32_t b = self->basins->of_floor[beside];
    const uint64_t pair = pwk_key(PWK_MIN(a, b), PWK_MAX(a, b));
    uint32_t index = pwk_table_find(&self->pass_of_pair, pair);
    if (index == PWK_NONE) {
        index = self->basins->passes.count;
        PWK_TRY(PWK_PUSH(self->arena, self->basins->passes, (pwk_pass){.basins = {a, b}}));
        PWK_TRY(pwk_table_put(self->arena, &self->pass_of_pair, pair, index));
    }
    pwk_pass *pass = &self->basins->passes.items[index];
    pass->width =
        PWK_MAX(pass->width, (uint32_t)PWK_MIN(surface->distances[floor], surface->distances[beside]));

    /* A region that made exactly one turn would touch itself, and its outline could not be simplified. */
    if (share_column(surface, beside, beside - 1)) {
        PWK_TRY(note_overlap(self, floor, beside - 1));
    }
    return share_column(surface, floor, floor - 1) ? note_overlap(self, beside, floor - 1) : PWK_OK;
}

static inline bool starts_basin(const surveyor *self, uint32_t floor, pwk_side side)
{
    return self->basins->of_floor[pwk_linked(self->surface, floor, side)] != self->basins->of_floor[floor];
}

/* Two basins that also overlap in the column to the west or north have been noted there, so it is enough
 * to look up and down from floors where a basin starts. */
static pwk_status note_overlaps(surveyor *self, uint32_t floor)
{
    const pwk_surface *surface = self->surface;
    const uint32_t column =
        pwk_window_column(&surface->window, surface->cells[floor].x, surface->cells[floor].z);
    const bool at_corner = starts_basin(self, floor, PWK_NORTH);
    for (uint32_t other = surface->first_floors[column]; other < surface->first_floors[column + 1]; other++) {
        if (other != floor && (at_corner || starts_basin(self, other, PWK_NORTH))) {
            PWK_TRY(note_overlap(self, floor, other));
        }
    }
    return PWK_OK;
}

static pwk_status survey_border(surveyor *self, uint32_t floor)
{
    const pwk_surface *surface = self->surface;
    const uint32_t *of_floor = self->basins->of_floor;
    pwk_basin *basin = &self->basins->basins[of_floor[floor]];
    basin->area = surface->areas[floor];
    for (uint32_t side = 0; side < PWK_SIDE_COUNT; side++) {
        const uint32_t beside = pwk_linked(surface, floor, side);
        basin->leaves_tile |= !of_floor[beside] & pwk_is_walkable(surface, beside);
        if (of_floor[beside] && of_floor[beside] < of_floor[floor]) {
            PWK_TRY(note_pass(self, floor, beside));
        }
    }
    return starts_basin(self, floor, PWK_WEST) ? note_overlaps(self, floor) : PWK_OK;
}

pwk_status pwk_find_basins(const pwk_surface *surface, pwk_arena *arena, pwk_basins *basins)
{
    *basins = (pwk_basins){0};
    surveyor self = {.surface = surface, .arena = arena, .basins = basins};
    PWK_TRY(label_floors(surface, arena, basins));
    PWK_TRY(PWK_NEW_ZEROED(arena, basins->basins, basins->count));
    for (uint32_t floor = 1; floor < surface->floor_count; floor++) {
        const uint32_t index = basins->of_floor[floor];
        if (!index) {
            continue;
        }
        pwk_basin *basin = &basins->basins[index];
        basin->floor_count++;
        basin->peak = PWK_MAX(basin->peak, surface->distances[floor]);
        if (pwk_border_sides(surface, basins->of_floor, floor)) {
            PWK_TRY(survey_border(&self, floor));
        }
    }
    return PWK_OK;
}
