#include "bake/src/explain/hurdles.h"

#include "bake/src/explain/probes.h"

/* The tangent of PWK_STEEPEST_TREAD. */
#define STEEPEST_GRADE 5.67

/* `shortfall` is from 0 to 1. Even the slightest hurdle counts for something, so that few beat many. */
static pwk_hurdle hurdle_of(pwk_cause cause, double shortfall, int32_t measured)
{
    return (pwk_hurdle){cause, (uint32_t)(PWK_MOST_SEVERE * (0.1 + 0.9 * pwk_clamp_real(shortfall, 0, 1))),
                        measured};
}

static pwk_hurdle worse_of(pwk_hurdle a, pwk_hurdle b)
{
    return b.severity > a.severity ? b : a;
}

static pwk_hurdle hurdle_on(const pwk_rules *rules, const pwk_tread *tread)
{
    if (tread->kind == PWK_TREAD_UNFIT) {
        const double grade =
            (tread->top - tread->low) * rules->height_unit / (double)rules->settings.cell_size;
        return hurdle_of(PWK_CAUSE_SLOPE, 0.1 + grade / STEEPEST_GRADE, 0);
    }
    return tread->kind == PWK_TREAD_FORBIDDEN ? hurdle_of(PWK_CAUSE_VOLUME, 0.2, 0) : (pwk_hurdle){0};
}

pwk_hurdle pwk_hurdle_between(const pwk_rules *rules, const pwk_tread *from, const pwk_tread *to)
{
    const int32_t step = pwk_max(from->low - to->top, to->low - from->top);
    const int32_t opening = pwk_min(from->ceiling, to->ceiling) - pwk_max(from->top, to->top);
    const double span = rules->headroom - rules->climb;
    /* No agent is as low as its own step, and a crack under a wall is no opening. */
    if (step >= rules->headroom || opening <= pwk_max(rules->climb, rules->headroom / 4)) {
        return (pwk_hurdle){PWK_CAUSE_WALL, UINT32_MAX, 0};
    }
    pwk_hurdle worst = hurdle_on(rules, to);
    if (step > rules->climb) {
        worst = worse_of(worst, hurdle_of(PWK_CAUSE_CLIMB, (step - rules->climb) / span, step));
    }
    if (opening < rules->headroom) {
        worst = worse_of(worst, hurdle_of(PWK_CAUSE_HEADROOM, (rules->headroom - opening) / span, opening));
    }
    return worst;
}

pwk_status pwk_hurdle_beside(pwk_treads *treads, uint32_t from, uint32_t side, pwk_hurdle *hurdle,
                             uint32_t *next)
{
    const pwk_tread *own = pwk_tread_at(treads, from);
    pwk_floor_range range;
    PWK_TRY(pwk_treads_in(treads, pwk_cell_beside(own->cell, side), &range));
    *hurdle = (pwk_hurdle){PWK_CAUSE_WALL, UINT32_MAX, 0};
    *next = PWK_NONE;
    for (uint32_t other = range.first; other < range.end; other++) {
        const pwk_hurdle found = pwk_hurdle_between(treads->rules, own, pwk_tread_at(treads, other));
        if (found.severity < hurdle->severity) {
            *hurdle = found;
            *next = other;
        }
    }
    return PWK_OK;
}

pwk_finding pwk_describe_hurdle(const pwk_treads *treads, pwk_hurdle hurdle, const pwk_tread *to)
{
    const pwk_rules *rules = treads->rules;
    const pwk_vec3 centre = pwk_tread_centre(rules, to);
    if (hurdle.cause != PWK_CAUSE_SLOPE) {
        return (pwk_finding){
            .cause = hurdle.cause, .at = centre, .measured = hurdle.measured * rules->height_unit};
    }
    const float half = rules->settings.cell_size / 2;
    const float rise = (float)(((to->top - to->low) / 2.0 + 2 * PWK_TOUCH) * rules->height_unit);
    return pwk_judge_box(treads->inquiry->plan,
                         (pwk_bounds){{centre.x - half, centre.y - rise, centre.z - half},
                                      {centre.x + half, centre.y + rise, centre.z + half}});
}

static pwk_status measure_towards(pwk_treads *treads, uint32_t tread, uint32_t side, pwk_breadth *breadth)
{
    bool is_clear = true;
    for (int32_t taken = 0; taken <= pwk_needed_breadth(treads->rules); taken++) {
        pwk_hurdle hurdle;
        PWK_TRY(pwk_hurdle_beside(treads, tread, side, &hurdle, &tread));
        if (hurdle.cause == PWK_CAUSE_WALL || hurdle.cause == PWK_CAUSE_CLIMB) {
            break;
        }
        if (is_clear && hurdle.cause != PWK_CAUSE_NONE) {
            breadth->hurdle = hurdle;
            breadth->behind = tread;
            is_clear = false;
        }
        breadth->cells += is_clear;
        breadth->loose_cells++;
    }
    return PWK_OK;
}

pwk_status pwk_measure_breadth(pwk_treads *treads, uint32_t tread, uint32_t side, pwk_breadth *breadth)
{
    *breadth = (pwk_breadth){.cells = 1, .loose_cells = 1, .behind = PWK_NONE};
    PWK_TRY(measure_towards(treads, tread, side, breadth));
    breadth->cells_ahead = breadth->cells - 1;
    return measure_towards(treads, tread, pwk_side_opposite(side), breadth);
}
