#include "query/src/path/padding.h"

#include "query/src/mesh/polygon.h"
#include "query/src/spatial/raycast.h"

enum {
    ATTEMPTS = 5
};

/* Moves a bend towards a target, if both of its legs can still be walked from there. */
static pwk_status try_offset(pwk_query *query, const pwk_mesh_filter *filter, pwk_bend *bend,
                             pwk_point target, bool *is_placed)
{
    pwk_ray_end end;
    uint32_t steps[2];
    PWK_TRY(pwk_cast_mesh_ray(query, filter, bend->position, target, &end));
    const pwk_mesh_position moved =
        pwk_nearest_position(query->mesh, pwk_step_polygon(query, end.step), end.at);
    PWK_TRY(pwk_walk_straight(query, filter, bend[-1].position, moved, &steps[0]));
    PWK_TRY(pwk_walk_straight(query, filter, moved, bend[1].position, &steps[1]));
    *is_placed = steps[0] != PWK_NONE && steps[1] != PWK_NONE;
    if (*is_placed) {
        bend->position = moved;
    }
    return PWK_OK;
}

/* `before` is where the previous bend was before padding, so that offsets are taken from the unpadded
 * path. */
static pwk_status pad_bend(pwk_query *query, const pwk_mesh_filter *filter, pwk_bend *bend, pwk_point before,
                           double padding)
{
    const pwk_point at = bend->position.at;
    const pwk_point in = pwk_direction_to(before, at);
    const pwk_point out = pwk_direction_to(at, bend[1].position.at);
    const pwk_point outward = pwk_direction_to(out, in);
    /* A mitre, limited to twice the padding, keeps the legs at the full distance too. */
    const double wanted = padding / PWK_MAX(sqrt(PWK_MAX((1 + pwk_dot(in, out)) / 2, 0)), 0.5);
    const pwk_point far = {at.x + outward.x * 2 * wanted, at.z + outward.z * 2 * wanted};
    pwk_ray_end room;
    PWK_TRY(pwk_cast_mesh_ray(query, filter, bend->position, far, &room));
    bool is_placed = false;
    for (uint32_t attempt = 1; attempt <= ATTEMPTS && !is_placed; attempt++) {
        PWK_TRY(try_offset(query, filter, bend, pwk_point_between(at, room.at, 1.0 / (1 << attempt)),
                           &is_placed));
    }
    return PWK_OK;
}

/* Appends the crossings between two bends: the old ones if neither has moved. */
static pwk_status cross_again(pwk_query *query, const pwk_mesh_filter *filter, const pwk_bend *from,
                              uint32_t old_first, bool has_moved)
{
    if (!has_moved) {
        return pwk_append_crossings(&query->route.crossings, old_first, from[1].crossed, query->arena,
                                    &query->walked);
    }
    uint32_t last_step;
    PWK_TRY(pwk_walk_straight(query, filter, from->position, from[1].position, &last_step));
    if (last_step == PWK_NONE) {
        return PWK_ERROR_INTERNAL;
    }
    return pwk_trace_back(&query->tree, last_step, query->arena, &query->walked);
}

pwk_status pwk_pad_corners(pwk_query *query, const pwk_mesh_filter *filter, double padding)
{
    pwk_bend *bends = query->bends.items;
    pwk_point before = bends[0].position.at;
    bool has_last_moved = false;
    uint32_t old_first = 0;
    query->walked.count = 0;
    bends[0].position.polygon = query->route.start.polygon;
    bends[0].crossed = 0;
    for (uint32_t i = 1; i < query->bends.count; i++) {
        const pwk_mesh_position old = bends[i].position;
        if (bends[i].kind == PWK_WAYPOINT_BEND && i + 1 < query->bends.count) {
            PWK_TRY(pad_bend(query, filter, &bends[i], before, padding));
        }
        const bool has_moved =
            !pwk_point_equals(old.at, bends[i].position.at) || old.polygon != bends[i].position.polygon;
        PWK_TRY(cross_again(query, filter, &bends[i - 1], old_first, has_moved || has_last_moved));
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
