/* Compiled once for each instruction set. */
#include "bake/src/filter/neighbours.h"

#include "common/src/base/simd.h"

/* Joins each span to one in the column that lies `offset` before its own. */
typedef struct connector {
    const uint32_t *columns;
    const int32_t *lows, *tops, *ceilings;
    uint32_t *backward, *forward;
    uint32_t offset;
    int32_t climb, headroom;
    int32_t most_rise; /* From one cell to the next, on any flight of steps within the limits. */
} connector;

/* Spans whose ranges of height touch are on one slope, however coarse the cells are. Otherwise there is a
 * step, which slopes before and after it can make higher than the gap between the ranges. */
static inline pwk_mask is_blocked(const connector *self, uint32_t a, uint32_t b)
{
    const pwk_ints top_a = pwk_ints_load(self->tops + a);
    const pwk_ints top_b = pwk_ints_load(self->tops + b);
    const pwk_ints low_a = pwk_ints_load(self->lows + a);
    const pwk_ints low_b = pwk_ints_load(self->lows + b);
    const pwk_ints gap = pwk_ints_max(pwk_ints_subtract(low_a, top_b), pwk_ints_subtract(low_b, top_a));
    const pwk_ints slopes = pwk_ints_add(pwk_ints_subtract(top_a, low_a), pwk_ints_subtract(top_b, low_b));
    const pwk_mask may_be_too_high =
        pwk_ints_greater(pwk_ints_add(gap, pwk_ints_add(slopes, slopes)), pwk_ints_all(self->climb));
    const pwk_ints ceiling =
        pwk_ints_min(pwk_ints_load(self->ceilings + a), pwk_ints_load(self->ceilings + b));
    const pwk_ints opening = pwk_ints_subtract(ceiling, pwk_ints_max(top_a, top_b));
    return pwk_mask_and(
        pwk_ints_greater(gap, pwk_ints_all(PWK_SPAN_MERGE_GAP)),
        pwk_mask_or(may_be_too_high, pwk_ints_greater(pwk_ints_all(self->headroom), opening)));
}

/* Connects the spans from a on to those from b on, pair by pair for as long as they fit, and returns how many
 * did. Spans are connected in rising order, so clearing the later lanes loses nothing. */
static inline uint32_t connect_pairs(const connector *self, uint32_t a, uint32_t b)
{
    const pwk_ints beside =
        pwk_ints_add(pwk_indices_load(self->columns + b), pwk_ints_all((int32_t)self->offset));
    const pwk_mask fits =
        pwk_mask_unless(pwk_ints_equal(pwk_indices_load(self->columns + a), beside), is_blocked(self, a, b));
    const uint32_t count = pwk_mask_leading(fits);
    const pwk_mask connected = pwk_ints_greater(pwk_ints_all((int32_t)count), pwk_ints_counting_from(0));
    pwk_indices_store(self->backward + a,
                      pwk_ints_select(connected, pwk_ints_counting_from((int32_t)b), pwk_ints_all(0)));
    pwk_indices_store(self->forward + b,
                      pwk_ints_select(connected, pwk_ints_counting_from((int32_t)a), pwk_ints_all(0)));
    return count;
}

static inline uint64_t order_of(const connector *self, uint32_t span, uint32_t offset)
{
    return pwk_key(self->columns[span] + offset, pwk_rank_of_integer(self->tops[span]));
}

/* Whether two spans that were not connected might be, if the ground between them allows it. */
static inline bool is_doubtful(const connector *self, uint32_t a, uint32_t b)
{
    const int32_t gap = pwk_max(self->lows[a] - self->tops[b], self->lows[b] - self->tops[a]);
    const int32_t opening =
        pwk_min(self->ceilings[a], self->ceilings[b]) - pwk_max(self->tops[a], self->tops[b]);
    return (self->columns[a] == self->columns[b] + self->offset) & (gap <= self->most_rise) &
           (opening >= self->headroom);
}

/* Spans are sorted by column and height, so this is a merge of the list with itself, shifted. */
static pwk_status connect_direction(const pwk_surface *surface, pwk_direction direction, pwk_arena *arena,
                                    pwk_step_links *doubtful)
{
    const uint32_t offset = pwk_column_beside(&surface->window, 0, pwk_opposite_direction(direction));
    const pwk_bake_params *params = &surface->window.context->params;
    const connector self = {surface->columns,
                            surface->lows,
                            surface->tops,
                            surface->ceilings,
                            surface->neighbours[direction],
                            surface->neighbours[pwk_opposite_direction(direction)],
                            offset,
                            params->climb,
                            params->headroom,
                            params->climb + params->slope_rise};
    for (uint32_t a = 1, b = 1, end = surface->span_count; a < end;) {
        const uint32_t count = connect_pairs(&self, a, b);
        if (count == PWK_LANES) {
            a += PWK_LANES;
            b += PWK_LANES;
            continue;
        }
        a += count;
        b += count;
        if (is_doubtful(&self, a, b)) {
            PWK_TRY(PWK_PUSH(arena, *doubtful, (pwk_step_link){a, b, direction}));
        }
        /* Pass over whichever span comes first, and all others that have no column beside them. */
        const bool a_is_first = order_of(&self, a, 0) < order_of(&self, b, offset);
        a += a_is_first;
        b += !a_is_first;
        while (a < end && self.columns[a] != self.columns[b] + offset) {
            const bool a_lags = self.columns[a] < self.columns[b] + offset;
            a += a_lags;
            b += !a_lags;
        }
    }
    return PWK_OK;
}

pwk_status PWK_KERNEL(pwk_connect_neighbours)(pwk_surface *surface, pwk_arena *arena,
                                              pwk_step_links *doubtful)
{
    PWK_TRY(connect_direction(surface, PWK_WEST, arena, doubtful));
    return connect_direction(surface, PWK_NORTH, arena, doubtful);
}
