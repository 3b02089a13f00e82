/* Pulls a line of cells taut. From each point that stays, it goes straight to the farthest cell of the line
 * that it can walk to at no more cost. A second pass drops the points that have become needless. */
#include "query/grid/src/query.h"

/* Sums that differ by less than this share are equal. */
#define ROUNDING 1e-9

static bool can_cut_to(pwk_grid_query *query, pwk_point point)
{
    const pwk_smoothing *self = &query->smoothing;
    pwk_terrain *terrain = &query->terrain;
    if (pwk_stride_towards(terrain, self->anchor, point).blocked_axis >= 0) {
        return false;
    }
    return terrain->is_uniform ||
           pwk_line_weight(terrain, pwk_point_of_spot(self->anchor), point) <=
               (self->weight + pwk_line_weight(terrain, self->reached, point)) * (1 + ROUNDING);
}

/* The farthest cell that it can cut to before a bend that it cannot, by halving. */
static pwk_point cut_towards(pwk_grid_query *query, pwk_point bend)
{
    const pwk_point from = query->smoothing.reached;
    const pwk_point way = pwk_point_minus(bend, from);
    const int32_t steps = pwk_round(PWK_MAX(fabs(way.x), fabs(way.z)));
    pwk_point farthest = from;
    for (int32_t good = 0, bad = steps; bad - good > 1;) {
        const int32_t tried = (good + bad) / 2;
        const pwk_point cell = {from.x + way.x * tried / steps, from.z + way.z * tried / steps};
        if (can_cut_to(query, cell)) {
            good = tried;
            farthest = cell;
        } else {
            bad = tried;
        }
    }
    return farthest;
}

static void begin_pass(pwk_grid_query *query, bool is_second_pass)
{
    const pwk_errand *errand = &query->errand;
    const pwk_point first = query->line.items[0];
    query->smoothing = (pwk_smoothing){
        .anchor = errand->has_exact_ends ? errand->start : pwk_spot_at(query->layer->margin, first),
        .reached = first,
        .is_second_pass = is_second_pass};
    query->smooth_line.count = 0;
}

void pwk_begin_smoothing(pwk_grid_query *query)
{
    query->phase = PWK_PHASE_SMOOTHING;
    begin_pass(query, false);
}

/* The way from one point of the line to the next is taken on trust, as it may cut a corner. */
static pwk_status pass_bend(pwk_grid_query *query)
{
    pwk_smoothing *self = &query->smoothing;
    const pwk_point bend = query->line.items[self->next++];
    const pwk_point anchor = pwk_point_of_spot(self->anchor);
    if (!pwk_point_equals(self->reached, anchor) && !can_cut_to(query, bend)) {
        const pwk_point stays = self->is_second_pass ? self->reached : cut_towards(query, bend);
        PWK_TRY(PWK_PUSH(query->arena, query->smooth_line, anchor));
        self->anchor = pwk_spot_at(query->layer->margin, stays);
    }
    self->reached = bend;
    self->weight = pwk_line_weight(&query->terrain, pwk_point_of_spot(self->anchor), bend);
    return PWK_OK;
}

static pwk_status end_pass(pwk_grid_query *query)
{
    const pwk_smoothing *self = &query->smoothing;
    PWK_TRY(PWK_PUSH(query->arena, query->smooth_line, pwk_point_of_spot(self->anchor)));
    if (!pwk_point_equals(self->reached, pwk_point_of_spot(self->anchor))) {
        PWK_TRY(PWK_PUSH(query->arena, query->smooth_line, self->reached));
    }
    /* It is never longer than the line that it came from. */
    query->line.count = query->smooth_line.count;
    memcpy(query->line.items, query->smooth_line.items, query->line.count * sizeof *query->line.items);
    query->phase = self->is_second_pass ? PWK_PHASE_FOUND : PWK_PHASE_SMOOTHING;
    begin_pass(query, true);
    return PWK_OK;
}

pwk_status pwk_continue_smoothing(pwk_grid_query *query, uint32_t *budget)
{
    for (; query->smoothing.next < query->line.count; --*budget) {
        if (*budget == 0) {
            return PWK_OUT_OF_BUDGET;
        }
        PWK_TRY(pass_bend(query));
    }
    return end_pass(query);
}
