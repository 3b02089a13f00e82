/* Finds the walkable spans in each column of the heightfield. Compiled once for each instruction set:
 * stretches of simple columns go through SIMD lanes, and the others one at a time. */
#include "bake/src/filter/walkable_spans.h"

#include "common/src/base/simd.h"

/* A merged span of ground in the current column. */
typedef struct candidate {
    int32_t low, high;
    int32_t step; /* The top of whatever lies on it and is low enough to walk over. */
    int32_t ceiling;
    int32_t area;
} candidate;

/* Holds copies, so that the compiler need not read their pointers again after each store. */
typedef struct column_filter {
    pwk_span_set ground, solid;
    pwk_surface surface;
    int32_t climb, headroom;
    uint64_t *order;       /* Room for the longest column. */
    candidate *candidates; /* Likewise. */
    uint32_t covered_count;
} column_filter;

static inline candidate candidate_of(pwk_span raw)
{
    return (candidate){raw.low, raw.high, raw.high, PWK_NO_CEILING, raw.area};
}

/* Sorts the column's ground by height. Index 0 stands for the newest span. */
static inline uint32_t sort_ground(const column_filter *self, pwk_span newest)
{
    const pwk_span *overflow = self->ground.overflow.items;
    uint32_t count = 0;
    self->order[count++] = pwk_key(pwk_rank_of_integer(newest.low), 0);
    for (uint32_t raw = newest.older; raw; raw = overflow[raw].older) {
        self->order[count++] = pwk_key(pwk_rank_of_integer(overflow[raw].low), raw);
    }
    pwk_sort_keys(self->order, count);
    return count;
}

/* Merges the spans that touch, and returns how many result. Each is the ceiling of the one below. */
static inline uint32_t merge_ground(const column_filter *self, pwk_span newest)
{
    const uint32_t span_count = sort_ground(self, newest);
    uint32_t count = 0;
    for (uint32_t i = 0; i < span_count; i++) {
        const uint32_t index = pwk_key_index(self->order[i]);
        const pwk_span raw = index ? self->ground.overflow.items[index] : newest;
        candidate *last = &self->candidates[count - (count > 0)];
        if (count > 0 && raw.low <= last->high + PWK_SPAN_MERGE_GAP) {
            last->step = last->high = pwk_max(last->high, raw.high);
            last->area = pwk_max(last->area, raw.area);
        } else {
            last->ceiling = raw.low;
            self->candidates[count++] = candidate_of(raw);
        }
    }
    return count;
}

static inline uint32_t count_below(const candidate *candidates, uint32_t count, int32_t height)
{
    uint32_t below = 0;
    for (; count > 1; count -= count / 2) {
        below += candidates[below + count / 2].high < height ? count / 2 : 0;
    }
    return below + (candidates[below].high < height);
}

/* A solid affects the ground it passes through, and the first ground that is wholly beneath it. It is a step
 * if its top is within climbing reach, and otherwise a ceiling, however low. */
static inline void apply_solid(const column_filter *self, uint32_t count, pwk_span solid)
{
    for (uint32_t i = count_below(self->candidates, count, solid.high); i-- > 0;) {
        candidate *ground = &self->candidates[i];
        const bool too_high = solid.high > ground->high + self->climb;
        ground->step = pwk_max(ground->step, too_high ? ground->step : solid.high);
        ground->ceiling = pwk_min(ground->ceiling, too_high ? solid.low : PWK_NO_CEILING);
        if (ground->high < solid.low) {
            break;
        }
    }
}

static inline void filter_column(column_filter *self, uint32_t column)
{
    pwk_surface *surface = &self->surface;
    const uint32_t count = merge_ground(self, pwk_newest_span(&self->ground, column));
    for (pwk_span solid = pwk_newest_span(&self->solid, column); pwk_is_span(solid);
         solid = pwk_older_span(&self->solid, solid)) {
        apply_solid(self, count, solid);
    }
    surface->first_spans[column] = surface->span_count;
    surface->first_covered[column] = self->covered_count;
    for (uint32_t i = 0; i < count; i++) {
        const candidate ground = self->candidates[i];
        const uint32_t span = surface->span_count;
        surface->lows[span] = ground.low;
        surface->tops[span] = ground.step;
        surface->ceilings[span] = ground.ceiling;
        surface->columns[span] = column;
        surface->areas[span] = (pwk_area)ground.area;
        surface->covered[self->covered_count] = (pwk_covered_span){ground.low, ground.high};
        const bool has_room = ground.ceiling - ground.step >= self->headroom;
        surface->span_count += has_room;
        self->covered_count += !has_room;
    }
}

/* Passes over the columns without ground from here on, and returns how many there were. */
static inline uint32_t skip_empty_columns(column_filter *self, uint32_t column)
{
    pwk_indices_store(self->surface.first_spans + column, pwk_ints_all((int32_t)self->surface.span_count));
    pwk_indices_store(self->surface.first_covered + column, pwk_ints_all((int32_t)self->covered_count));
    return pwk_mask_leading(
        pwk_ints_equal(pwk_ints_load(self->ground.lows + column), pwk_ints_all(PWK_NO_SPAN)));
}

static inline void copy_areas(column_filter *self, uint32_t column)
{
    pwk_area areas[PWK_LANES] = {0};
    for (uint32_t lane = 0; self->ground.areas && lane < PWK_LANES; lane++) {
        areas[lane] = (pwk_area)self->ground.areas[column + lane];
    }
    memcpy(self->surface.areas + self->surface.span_count, areas, sizeof areas);
}

/* Takes the columns from here on that have one span of ground, at most one of solid, and room for the agent,
 * and returns how many there were. What is written for later lanes gets overwritten. */
static inline uint32_t filter_simple_columns(column_filter *self, uint32_t column)
{
    pwk_surface *surface = &self->surface;
    const pwk_ints older = pwk_ints_max(pwk_indices_load(self->ground.older + column),
                                        pwk_indices_load(self->solid.older + column));
    const pwk_ints low = pwk_ints_load(self->ground.lows + column);
    const pwk_mask is_simple = pwk_mask_and(pwk_ints_equal(older, pwk_ints_all(0)),
                                            pwk_ints_greater(pwk_ints_all(PWK_NO_SPAN), low));
    const pwk_ints high = pwk_ints_load(self->ground.highs + column);
    const pwk_ints solid_high = pwk_ints_load(self->solid.highs + column);
    const pwk_mask too_high = pwk_ints_greater(solid_high, pwk_ints_add(high, pwk_ints_all(self->climb)));
    const pwk_ints step = pwk_ints_select(too_high, high, pwk_ints_max(high, solid_high));
    const pwk_ints ceiling =
        pwk_ints_select(too_high, pwk_ints_load(self->solid.lows + column), pwk_ints_all(PWK_NO_CEILING));
    const pwk_mask lacks_headroom =
        pwk_ints_greater(pwk_ints_all(self->headroom), pwk_ints_subtract(ceiling, step));
    const uint32_t count = pwk_mask_leading(pwk_mask_unless(is_simple, lacks_headroom));

    pwk_indices_store(surface->first_spans + column, pwk_ints_counting_from((int32_t)surface->span_count));
    pwk_indices_store(surface->first_covered + column, pwk_ints_all((int32_t)self->covered_count));
    pwk_ints_store(surface->lows + surface->span_count, low);
    pwk_ints_store(surface->tops + surface->span_count, step);
    pwk_ints_store(surface->ceilings + surface->span_count, ceiling);
    pwk_indices_store(surface->columns + surface->span_count, pwk_ints_counting_from((int32_t)column));
    copy_areas(self, column);
    surface->span_count += count;
    return count;
}

/* Returns how many columns from here on were dealt with. */
static inline uint32_t filter_columns(column_filter *self, uint32_t column)
{
    if (self->ground.lows[column] == PWK_NO_SPAN) {
        return skip_empty_columns(self, column);
    }
    const uint32_t done =
        self->ground.older[column] | self->solid.older[column] ? 0 : filter_simple_columns(self, column);
    if (done == 0) {
        filter_column(self, column);
    }
    return PWK_MAX(done, 1);
}

pwk_status PWK_KERNEL(pwk_find_walkable_spans)(const pwk_voxels *voxels, pwk_arena *arena,
                                               pwk_surface *surface)
{
    const pwk_bake_params *params = &voxels->window.context->params;
    const uint32_t longest_column =
        PWK_MIN(voxels->ground.overflow.count,
                voxels->window.tile->ground_count + voxels->window.tile->stored_layers);
    uint64_t *order;
    candidate *candidates;
    PWK_TRY(PWK_NEW(arena, order, longest_column));
    PWK_TRY(PWK_NEW(arena, candidates, longest_column));
    const uint32_t column_count = pwk_window_column_count(&voxels->window);
    PWK_TRY(PWK_NEW(arena, surface->first_covered, column_count + 1 + PWK_MAX_LANES));
    PWK_TRY(PWK_NEW(arena, surface->covered, (size_t)column_count + voxels->ground.overflow.count));
    column_filter self = {voxels->ground,   voxels->solid, *surface,   params->climb,
                          params->headroom, order,         candidates, 0};
    for (uint32_t column = 0; column < column_count;) {
        column += filter_columns(&self, column);
    }
    surface->first_covered[column_count] = self.covered_count;
    surface->span_count = self.surface.span_count;
    return PWK_OK;
}
