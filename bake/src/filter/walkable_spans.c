/* Finds the walkable spans in each column of the heightfield. Compiled once for each instruction set:
 * stretches of simple columns go through SIMD lanes, and the others one at a time. */
#include "bake/src/filter/walkable_spans.h"

#include "common/src/base/simd.h"

#include <stdlib.h>

/* In a column, beyond which sorting and searching them one by one does not pay. */
#define FEW_SPANS 24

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
    pwk_arena *arena, *scratch;
    PWK_ARRAY(pwk_span) sorted;      /* The ground of the column at hand. */
    PWK_ARRAY(candidate) candidates; /* It counts only a sentinel that is below all. The column's follow. */
    PWK_ARRAY(pwk_covered_span) covered;
} column_filter;

static int compare_lows(const void *first, const void *second)
{
    return ((const pwk_span *)first)->low - ((const pwk_span *)second)->low;
}

static inline candidate candidate_of(pwk_span raw)
{
    return (candidate){raw.low, raw.high, raw.high, PWK_NO_CEILING, raw.area};
}

/* An insertion sort, as long as the column is short. */
static inline pwk_status sort_ground(column_filter *self, pwk_span newest)
{
    self->sorted.items[0] = newest;
    self->sorted.count = 1;
    for (uint32_t index = newest.older; index;) {
        const pwk_span raw = *pwk_overflow_span(&self->ground, index);
        PWK_TRY(PWK_RESERVE(self->scratch, self->sorted, 1));
        pwk_span *hole = self->sorted.items + self->sorted.count++;
        for (; hole > self->sorted.items && hole[-1].low > raw.low && self->sorted.count <= FEW_SPANS;
             hole--) {
            *hole = hole[-1];
        }
        *hole = raw;
        index = raw.older;
    }
    if (self->sorted.count > FEW_SPANS) {
        qsort(self->sorted.items, self->sorted.count, sizeof *self->sorted.items, compare_lows);
    }
    return PWK_OK;
}

/* Merges the spans that touch, and returns the last that results. Each is the ceiling of the one below. */
static inline candidate *merge_ground(const column_filter *self)
{
    const pwk_span *raw = self->sorted.items;
    candidate *last = self->candidates.items + 1;
    *last = candidate_of(*raw);
    for (const pwk_span *end = raw++ + self->sorted.count; raw < end; raw++) {
        if (raw->low <= last->high + PWK_SPAN_MERGE_GAP) {
            last->step = last->high = pwk_max(last->high, raw->high);
            last->area = pwk_max(last->area, raw->area);
        } else {
            last->ceiling = raw->low;
            *++last = candidate_of(*raw);
        }
    }
    return last;
}

/* The highest ground that ends below a height, or the sentinel before the first. */
static inline candidate *ground_below(candidate *first, candidate *last, int32_t height)
{
    while (last - first > FEW_SPANS) {
        candidate *middle = first + (last - first) / 2;
        first = middle->high < height ? middle : first;
        last = middle->high < height ? last : middle;
    }
    while (last->high >= height) {
        last--;
    }
    return last;
}

/* A solid affects the ground it passes through, and the first ground that is wholly beneath it. It is a step
 * if its top is within climbing reach, and otherwise a ceiling, however low. */
static inline void apply_solid(const column_filter *self, candidate *last, int32_t low, int32_t high)
{
    for (candidate *ground = ground_below(self->candidates.items + 1, last, high);; ground--) {
        if (high > ground->high + self->climb) {
            ground->ceiling = pwk_min(ground->ceiling, low);
        } else {
            ground->step = pwk_max(ground->step, high);
        }
        if (ground->high < low) {
            return;
        }
    }
}

/* Whether a span that is not level may hide a step above the climb. The order of the triangles decides which
 * solid spans have merged, so all count together. */
static inline bool holds_riser(const column_filter *self, uint32_t column, const candidate *ground)
{
    int32_t lowest = PWK_NO_SPAN;
    int32_t highest = -PWK_NO_SPAN;
    for (pwk_span solid = pwk_newest_span(&self->solid, column);
         pwk_is_span(solid) && ground->high > ground->low + PWK_HEIGHT_TOLERANCE;
         solid = pwk_older_span(&self->solid, solid)) {
        if (solid.high >= ground->low - self->climb - 1 && solid.low <= ground->step) {
            lowest = pwk_min(lowest, solid.low);
            highest = pwk_max(highest, solid.high);
        }
    }
    return highest >= ground->low && highest - self->climb > lowest;
}

static inline pwk_status filter_column(column_filter *self, uint32_t column)
{
    const pwk_surface *surface = &self->surface;
    PWK_TRY(sort_ground(self, pwk_newest_span(&self->ground, column)));
    PWK_TRY(PWK_RESERVE(self->scratch, self->candidates, self->sorted.count));
    PWK_TRY(PWK_RESERVE(self->arena, self->covered, self->sorted.count));
    candidate *last = merge_ground(self);
    for (pwk_span solid = pwk_newest_span(&self->solid, column); pwk_is_span(solid);
         solid = pwk_older_span(&self->solid, solid)) {
        apply_solid(self, last, solid.low, solid.high);
    }
    size_t span = surface->span_count;
    surface->first_spans[column] = (uint32_t)span;
    surface->first_covered[column] = self->covered.count;
    for (const candidate *ground = self->candidates.items + 1; ground <= last; ground++) {
        if (ground->ceiling - ground->step >= self->headroom) {
            if (holds_riser(self, column, ground)) {
                PWK_TRY(PWK_PUSH(self->arena, self->surface.risers, (uint32_t)span));
            }
            surface->lows[span] = ground->low;
            surface->tops[span] = ground->step;
            surface->ceilings[span] = ground->ceiling;
            surface->columns[span] = column;
            surface->areas[span++] = (pwk_area)ground->area;
        } else {
            self->covered.items[self->covered.count++] = (pwk_covered_span){ground->low, ground->high};
        }
    }
    self->surface.span_count = (uint32_t)span;
    return PWK_OK;
}

/* Passes over the columns without ground from here on, and returns how many there were. */
static inline uint32_t skip_empty_columns(column_filter *self, uint32_t column)
{
    pwk_indices_store(self->surface.first_spans + column, pwk_ints_all((int32_t)self->surface.span_count));
    pwk_indices_store(self->surface.first_covered + column, pwk_ints_all((int32_t)self->covered.count));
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
    const pwk_ints solid_low = pwk_ints_load(self->solid.lows + column);
    const pwk_ints solid_high = pwk_ints_load(self->solid.highs + column);
    const pwk_mask too_high = pwk_ints_greater(solid_high, pwk_ints_add(high, pwk_ints_all(self->climb)));
    const pwk_ints step = pwk_ints_select(too_high, high, pwk_ints_max(high, solid_high));
    const pwk_ints ceiling = pwk_ints_select(too_high, solid_low, pwk_ints_all(PWK_NO_CEILING));
    const pwk_mask lacks_headroom =
        pwk_ints_greater(pwk_ints_all(self->headroom), pwk_ints_subtract(ceiling, step));
    const pwk_mask is_tall = pwk_ints_greater(solid_high, pwk_ints_add(solid_low, pwk_ints_all(self->climb)));
    const pwk_mask may_hold_riser = pwk_mask_unless(pwk_mask_and(is_tall, pwk_ints_greater(high, low)),
                                                    pwk_mask_or(too_high, pwk_ints_greater(low, solid_high)));
    const uint32_t count =
        pwk_mask_leading(pwk_mask_unless(is_simple, pwk_mask_or(lacks_headroom, may_hold_riser)));

    pwk_indices_store(surface->first_spans + column, pwk_ints_counting_from((int32_t)surface->span_count));
    pwk_indices_store(surface->first_covered + column, pwk_ints_all((int32_t)self->covered.count));
    pwk_ints_store(surface->lows + surface->span_count, low);
    pwk_ints_store(surface->tops + surface->span_count, step);
    pwk_ints_store(surface->ceilings + surface->span_count, ceiling);
    pwk_indices_store(surface->columns + surface->span_count, pwk_ints_counting_from((int32_t)column));
    copy_areas(self, column);
    surface->span_count += count;
    return count;
}

/* Returns how many columns from here on could be dealt with at once. */
static inline uint32_t filter_columns(column_filter *self, uint32_t column)
{
    if (self->ground.lows[column] == PWK_NO_SPAN) {
        return skip_empty_columns(self, column);
    }
    return self->ground.older[column] | self->solid.older[column] ? 0 : filter_simple_columns(self, column);
}

pwk_status PWK_KERNEL(pwk_find_walkable_spans)(const pwk_voxels *voxels, pwk_arena *arena,
                                               pwk_surface *surface)
{
    const pwk_bake_params *params = &voxels->window.context->params;
    const uint32_t column_count = pwk_window_column_count(&voxels->window);
    PWK_TRY(PWK_NEW(arena, surface->first_covered, column_count + 1 + PWK_MAX_LANES));
    column_filter self = {voxels->ground,
                          voxels->solid,
                          *surface,
                          params->climb,
                          params->headroom,
                          arena,
                          .scratch = pwk_arena_scratch(arena)};
    PWK_TRY(PWK_RESERVE(self.scratch, self.sorted, 1));
    PWK_TRY(PWK_PUSH(self.scratch, self.candidates, (candidate){.high = -PWK_NO_SPAN}));
    for (uint32_t column = 0; column < column_count;) {
        const uint32_t done = filter_columns(&self, column);
        if (done == 0) {
            PWK_TRY(filter_column(&self, column));
        }
        column += PWK_MAX(done, 1);
    }
    surface->first_covered[column_count] = self.covered.count;
    surface->covered = self.covered.items;
    surface->risers = self.surface.risers;
    surface->span_count = self.surface.span_count;
    return PWK_OK;
}
