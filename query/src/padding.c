/* Moves a path's bends out from their corners, as far as there is room. */
#include "query/src/query.h"

enum {
    ATTEMPTS = 5
};

static pwk_point unit_from(pwk_point from, pwk_point to)
{
    const double length = pwk_distance(from, to);
    return length > 0 ? (pwk_point){(to.x - from.x) / length, (to.z - from.z) / length} : (pwk_point){0, 0};
}

static pwk_status try_offset(pwk_query *query, const pwk_access *access, pwk_bend *bend, pwk_point target,
                             bool *is_placed)
{
    pwk_ray_end end;
    uint32_t steps[2];
    PWK_TRY(pwk_cast(query, access, bend->spot, target, &end));
    const pwk_spot moved = pwk_spot_in(query->mesh, pwk_step_polygon(query, end.step), end.at);
    PWK_TRY(pwk_walk_straight(query, access, bend[-1].spot, moved, &steps[0]));
    PWK_TRY(pwk_walk_straight(query, access, moved, bend[1].spot, &steps[1]));
    *is_placed = steps[0] != PWK_NONE && steps[1] != PWK_NONE;
    bend->spot = *is_placed ? moved : bend->spot;
    return PWK_OK;
}

/* `before` is where the previous bend was, so that all move at right angles to the unpadded path. */
static pwk_status pad_bend(pwk_query *query, const pwk_access *access, pwk_bend *bend, pwk_point before,
                           double padding)
{
    const pwk_point at = bend->spot.at;
    const pwk_point in = unit_from(before, at);
    const pwk_point out = unit_from(at, bend[1].spot.at);
    const pwk_point outward = unit_from(out, in);
    /* A mitre keeps the legs at the full distance too, up to a point. */
    const double wanted = padding / PWK_MAX(sqrt(PWK_MAX((1 + pwk_dot(in, out)) / 2, 0)), 0.5);
    const pwk_point far = {at.x + outward.x * 2 * wanted, at.z + outward.z * 2 * wanted};
    pwk_ray_end room;
    PWK_TRY(pwk_cast(query, access, bend->spot, far, &room));
    bool is_placed = false;
    for (uint32_t attempt = 1; attempt <= ATTEMPTS && !is_placed; attempt++) {
        PWK_TRY(try_offset(query, access, bend, pwk_point_between(at, room.at, 1.0 / (1 << attempt)),
                           &is_placed));
    }
    return PWK_OK;
}

/* Appends the crossings between two bends: the old ones if neither has moved. */
static pwk_status cross_again(pwk_query *query, const pwk_access *access, const pwk_bend *from,
                              uint32_t old_first, bool has_moved)
{
    if (!has_moved) {
        for (uint32_t i = old_first; i < from[1].crossed; i++) {
            PWK_TRY(PWK_PUSH(query->arena, query->walked, query->route.crossings.items[i]));
        }
        return PWK_OK;
    }
    uint32_t last_step;
    PWK_TRY(pwk_walk_straight(query, access, from->spot, from[1].spot, &last_step));
    return last_step == PWK_NONE ? PWK_ERROR_INTERNAL
                                 : pwk_follow_trail(&query->trail, last_step, query->arena, &query->walked);
}

pwk_status pwk_pad_corners(pwk_query *query, const pwk_access *access, double padding)
{
    pwk_bend *bends = query->bends.items;
    pwk_point before = bends[0].spot.at;
    bool has_last_moved = false;
    uint32_t old_first = 0;
    query->walked.count = 0;
    bends[0].spot.polygon = query->route.start.polygon;
    bends[0].crossed = 0;
    for (uint32_t i = 1; i < query->bends.count; i++) {
        const pwk_spot old = bends[i].spot;
        if (bends[i].kind == PWK_WAYPOINT_BEND && i + 1 < query->bends.count) {
            PWK_TRY(pad_bend(query, access, &bends[i], before, padding));
        }
        const bool has_moved =
            !pwk_point_equals(old.at, bends[i].spot.at) || old.polygon != bends[i].spot.polygon;
        PWK_TRY(cross_again(query, access, &bends[i - 1], old_first, has_moved || has_last_moved));
        old_first = bends[i].crossed;
        bends[i].crossed = query->walked.count;
        before = old.at;
        has_last_moved = has_moved;
    }
    const pwk_crossings swapped = query->route.crossings;
    query->route.crossings = query->walked;
    query->walked = swapped;
    return PWK_OK;
}
