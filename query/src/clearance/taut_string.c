/* The string runs along common tangents of circles round its pivots. The funnel algorithm does not carry over
 * to circles, which may overlap and may reach beyond the ends. So a first guess is repaired from the start
 * on: a leg takes in the peg that it cuts deepest, and a pivot is dropped once the string bends away from it.
 */
#include "query/src/clearance/taut_string.h"

/* Only circles that leave no way between them could be taken in and dropped for ever. */
#define MAX_DROPS 8

typedef struct leg {
    pwk_axis axis;
    double length;
} leg;

static leg tangent_between(const pwk_peg *from, const pwk_peg *to, double radius)
{
    const pwk_point between = pwk_point_minus(to->at, from->at);
    const double squared = pwk_dot(between, between);
    const double shift = (to->side - from->side) * radius;
    const double length = sqrt(PWK_MAX(squared - shift * shift, 0));
    const pwk_point way =
        pwk_point_along((pwk_point){between.x * length, between.z * length}, pwk_left_of(between), -shift);
    const pwk_point direction = pwk_direction_to((pwk_point){0, 0}, way);
    return (leg){{pwk_point_along(from->at, pwk_left_of(direction), -from->side * radius), direction},
                 length};
}

/* From a peg to where a string in this direction touches its circle. */
static pwk_point contact_of(const pwk_peg *peg, pwk_point direction)
{
    return pwk_point_along((pwk_point){0, 0}, pwk_left_of(direction), -peg->side);
}

/* It rises with the angle of the contact in the direction of travel, for half a turn on each side of
 * `outward`. */
static double progress_round(const pwk_peg *peg, pwk_point direction)
{
    const pwk_point contact = contact_of(peg, direction);
    const double sine = peg->side * pwk_cross(peg->outward, contact);
    return pwk_dot(peg->outward, contact) >= 0 ? sine : (sine < 0 ? -2 : 2) - sine;
}

/* The peg between two that reaches farthest over their leg, or PWK_NONE. */
static uint32_t find_deepest_cut(const pwk_taut_string *string, const pwk_mesh_filter *filter, uint32_t from,
                                 uint32_t to, const leg *tangent)
{
    const pwk_peg *pegs = string->pegs.items;
    const double kept = pwk_fitting_distance(filter) - filter->mesh->tolerance;
    uint32_t deepest = PWK_NONE;
    double least = kept;
    for (uint32_t i = from + 1; i < to; i++) {
        const pwk_point seen = pwk_on_axis(&tangent->axis, pegs[i].at);
        const double beyond = seen.x - pwk_clamp_real(seen.x, 0, tangent->length);
        const bool cuts = beyond == 0 || beyond * beyond + seen.z * seen.z < kept * kept;
        if (pegs[i].side * seen.z < least && cuts && pegs[i].times_dropped < MAX_DROPS) {
            least = pegs[i].side * seen.z;
            deepest = i;
        }
    }
    return deepest;
}

/* `ahead` is a stack of the pegs that the string is thought to touch after its latest pivot. */
static pwk_status find_pivots(pwk_taut_string *string, const pwk_mesh_filter *filter, pwk_arena *arena)
{
    pwk_peg *pegs = string->pegs.items;
    string->pivots.count = string->ahead.count = 0;
    PWK_TRY(PWK_RESERVE(arena, string->pivots, string->pegs.count));
    PWK_TRY(PWK_RESERVE(arena, string->ahead, string->pegs.count));
    for (uint32_t i = string->pegs.count; --i > 0;) {
        string->ahead.items[string->ahead.count] = i;
        string->ahead.count += pegs[i].is_touched;
    }
    string->pivots.items[string->pivots.count++] = (pwk_pivot){0};
    while (string->ahead.count > 0) {
        const pwk_pivot last = string->pivots.items[string->pivots.count - 1];
        const uint32_t next = string->ahead.items[string->ahead.count - 1];
        pwk_peg *peg = &pegs[last.peg];
        const leg tangent = tangent_between(peg, &pegs[next], filter->clearance);
        const uint32_t cut = find_deepest_cut(string, filter, last.peg, next, &tangent);
        if (cut != PWK_NONE) {
            string->ahead.items[string->ahead.count++] = cut;
        } else if (last.peg > 0 &&
                   progress_round(peg, tangent.axis.direction) <= progress_round(peg, last.arrival)) {
            peg->times_dropped++;
            string->pivots.count--;
        } else {
            string->pivots.items[string->pivots.count++] = (pwk_pivot){next, tangent.axis.direction};
            string->ahead.count--;
        }
    }
    return PWK_OK;
}

/* Adds the corners of a polygon round the arc. */
static pwk_status go_round(pwk_taut_string *string, const pwk_mesh_filter *filter, const pwk_pivot *pivot,
                           pwk_arena *arena)
{
    const pwk_peg *peg = &string->pegs.items[pivot->peg];
    const double radius = filter->clearance;
    pwk_point contact = contact_of(peg, pivot->arrival);
    const pwk_arc_steps arc = pwk_divide_arc(contact, contact_of(peg, pivot[1].arrival), peg->side,
                                             radius / (radius + filter->arc_error));
    for (uint32_t i = 0; i < arc.count; i++) {
        const pwk_point next = pwk_step_round(contact, &arc);
        PWK_TRY(PWK_PUSH(arena, string->points,
                         pwk_point_along(peg->at, pwk_point_plus(contact, next), radius / (1 + arc.step.x))));
        contact = next;
    }
    return PWK_OK;
}

pwk_status pwk_pull_taut(pwk_taut_string *string, const pwk_mesh_filter *filter, pwk_arena *arena)
{
    string->points.count = 0;
    PWK_TRY(find_pivots(string, filter, arena));
    for (uint32_t i = 1; i + 1 < string->pivots.count; i++) {
        PWK_TRY(go_round(string, filter, &string->pivots.items[i], arena));
    }
    return PWK_OK;
}
