/* Shares a polygon's height triangles among its pieces, by clipping (Sutherland and Hodgman, 1974). */
#include "bake/src/import/web.h"

enum {
    MOST_CORNERS = 48 /* A triangle gains one at each cut, and no face has more than 32 edges. */
};

typedef struct patch {
    pwk_web_point corners[MOST_CORNERS];
    uint32_t count;
} patch;

static void keep_corner(patch *kept, pwk_web_point corner)
{
    if (kept->count < MOST_CORNERS) {
        kept->corners[kept->count++] = corner;
    }
}

static void keep_left_of(pwk_point from, pwk_point to, patch *shape)
{
    const patch whole = *shape;
    shape->count = 0;
    for (uint32_t i = 0; i < whole.count; i++) {
        const pwk_web_point a = whole.corners[i];
        const pwk_web_point b = whole.corners[(i + 1) % whole.count];
        const double side_a = pwk_turn(from, to, a.at);
        const double side_b = pwk_turn(from, to, b.at);
        if (side_a >= 0) {
            keep_corner(shape, a);
        }
        if (side_a * side_b < 0) {
            keep_corner(shape, pwk_web_between(a, b, side_a / (side_a - side_b)));
        }
    }
}

static pwk_status number_point(pwk_arena *arena, pwk_web_heights *heights, pwk_web_point point,
                               uint32_t *number)
{
    for (*number = 0; *number < heights->points.count; ++*number) {
        const pwk_web_point known = heights->points.items[*number];
        if (pwk_distance_squared(known.at, point.at) <= heights->tolerance * heights->tolerance &&
            fabs(known.y - point.y) <= heights->height_tolerance) {
            return PWK_OK;
        }
    }
    return PWK_PUSH(arena, heights->points, point);
}

/* Leaves out a triangle without area, and the points that only it would have brought. */
static pwk_status add_triangle(pwk_arena *arena, pwk_web_heights *heights, pwk_web_triangle triangle)
{
    const uint32_t count_before = heights->points.count;
    uint32_t numbers[3];
    for (uint32_t i = 0; i < 3; i++) {
        PWK_TRY(number_point(arena, heights, triangle.corners[i], &numbers[i]));
    }
    const pwk_web_point *points = heights->points.items;
    const double turn = pwk_turn(points[numbers[0]].at, points[numbers[1]].at, points[numbers[2]].at);
    if (fabs(turn) <= heights->tolerance * heights->tolerance) {
        heights->points.count = count_before;
        return PWK_OK;
    }
    PWK_TRY(PWK_PUSH(arena, heights->indices, numbers[0]));
    PWK_TRY(PWK_PUSH(arena, heights->indices, numbers[turn > 0 ? 1 : 2]));
    return PWK_PUSH(arena, heights->indices, numbers[turn > 0 ? 2 : 1]);
}

/* Only cuts clip, so a polygon that is whole keeps its triangles as they are. */
static pwk_status add_share(const pwk_web *web, const pwk_web_triangle *triangle, pwk_web_heights *heights)
{
    patch share = {.count = 3};
    memcpy(share.corners, triangle->corners, sizeof triangle->corners);
    for (uint32_t place = 0; place < web->ring.count && share.count > 0; place++) {
        if (web->edges.items[web->ring.items[place]].is_cut) {
            keep_left_of(pwk_web_corner(web, place), pwk_web_corner(web, place + 1), &share);
        }
    }
    for (uint32_t i = 2; i < share.count; i++) {
        const pwk_web_triangle part = {{share.corners[0], share.corners[i - 1], share.corners[i]}};
        PWK_TRY(add_triangle(web->arena, heights, part));
    }
    return PWK_OK;
}

static pwk_status add_fan(const pwk_web *web, pwk_web_heights *heights)
{
    for (uint32_t i = 2; i < web->ring.count; i++) {
        PWK_TRY(PWK_PUSH(web->arena, heights->indices, 0));
        PWK_TRY(PWK_PUSH(web->arena, heights->indices, i - 1));
        PWK_TRY(PWK_PUSH(web->arena, heights->indices, i));
    }
    return PWK_OK;
}

pwk_status pwk_web_find_heights(pwk_web *web, uint32_t face, const pwk_web_triangle *triangles,
                                uint32_t count, pwk_web_heights *heights)
{
    PWK_TRY(pwk_web_visit(web, face));
    heights->points.count = 0;
    heights->indices.count = 0;
    for (uint32_t place = 0; place < web->ring.count; place++) {
        PWK_TRY(PWK_PUSH(web->arena, heights->points, pwk_web_start(web, web->ring.items[place])));
    }
    for (uint32_t i = 0; i < count && heights->indices.count / 3 <= heights->most_triangles; i++) {
        PWK_TRY(add_share(web, &triangles[i], heights));
    }
    return heights->indices.count > 0 ? PWK_OK : add_fan(web, heights);
}

static pwk_web_point nearest_on_triangle(const pwk_web_point corners[3], pwk_point point)
{
    const double whole = pwk_turn(corners[0].at, corners[1].at, corners[2].at);
    pwk_web_point nearest = corners[0];
    bool is_inside = whole != 0;
    double weighted = 0;
    for (uint32_t i = 0; i < 3; i++) {
        const pwk_web_point a = corners[(i + 1) % 3];
        const pwk_web_point b = corners[(i + 2) % 3];
        const pwk_web_point on_edge = pwk_web_between(a, b, pwk_nearest_fraction(point, a.at, b.at));
        if (pwk_distance_squared(on_edge.at, point) < pwk_distance_squared(nearest.at, point)) {
            nearest = on_edge;
        }
        is_inside &= pwk_turn(a.at, b.at, point) * whole >= 0;
        weighted += pwk_turn(a.at, b.at, point) * corners[i].y;
    }
    return is_inside ? (pwk_web_point){point, weighted / whole} : nearest;
}

pwk_web_point pwk_nearest_on_triangles(const pwk_web_triangle *triangles, uint32_t count, pwk_point point)
{
    pwk_web_point nearest = triangles[0].corners[0];
    for (uint32_t i = 0; i < count; i++) {
        const pwk_web_point candidate = nearest_on_triangle(triangles[i].corners, point);
        if (pwk_distance_squared(candidate.at, point) < pwk_distance_squared(nearest.at, point)) {
            nearest = candidate;
        }
    }
    return nearest;
}
