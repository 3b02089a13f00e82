/* Pulls a string taut along a route, by the funnel of Lee and Preparata, "Euclidean shortest paths in the
 * presence of rectilinear barriers" (1984), keeping only the first point of each of its two chains.
 *
 * The string is pinned at links, and wherever the cost changes. The latter pins then slide along their
 * portals until the path refracts there as light would. */
#include "query/src/query.h"

enum {
    RIGHT,
    LEFT,
    REFRACTION_ROUNDS = 24,
    BOLD_ROUNDS = 8,
    BISECTIONS = 20
};

typedef struct straightener {
    pwk_query *query;
    const pwk_mesh *mesh;
    const pwk_access *access;
    pwk_route *route;
    uint32_t most, repeats; /* Bends that fall on the one before them do not count. */
} straightener;

static inline bool has_enough(const straightener *self)
{
    return self->query->bends.count - self->repeats >= self->most;
}

/* One end of a portal, or the end of the string. */
typedef struct post {
    pwk_point at;
    uint32_t crossing, side;
} post;

static inline post post_at(const straightener *self, uint32_t crossing, uint32_t hand, post end)
{
    if (crossing == end.crossing) {
        return end;
    }
    const uint32_t via = self->route->crossings.items[crossing].via;
    const uint32_t side = hand == RIGHT ? via : self->mesh->sides.items[via].next;
    return (post){pwk_side_from(self->mesh, side), crossing, side};
}

/* Rounding can put a point that is on a portal a little beyond it, which would turn the funnel inside out. */
static inline bool lies_on_crossing(const straightener *self, uint32_t crossing, pwk_point point)
{
    const pwk_mesh *mesh = self->mesh;
    const uint32_t side = self->route->crossings.items[crossing].via;
    const pwk_point a = pwk_side_from(mesh, side);
    const pwk_point b = pwk_side_to(mesh, side);
    const double reach = mesh->tolerance * (double)mesh->sides.items[side].length;
    return fabs(pwk_turn(a, b, point)) <= reach &&
           pwk_dot(pwk_point_minus(point, a), pwk_point_minus(point, b)) <= reach;
}

/* The corner at which the string next bends, or else its end. */
static inline post find_bend(const straightener *self, pwk_point apex, uint32_t first, post end)
{
    post right = post_at(self, first, RIGHT, end);
    post left = post_at(self, first, LEFT, end);
    for (uint32_t crossing = first + 1; crossing <= end.crossing; crossing++) {
        /* Past a portal that is seen edge on, or from a hair behind, the ground may double back over itself,
         * which no turn would tell. The way on is by its nearer end. */
        if (right.crossing == left.crossing && pwk_turn(apex, right.at, left.at) <= 0) {
            return pwk_distance_squared(apex, right.at) < pwk_distance_squared(apex, left.at) ? right : left;
        }
        const post next_right = post_at(self, crossing, RIGHT, end);
        const post next_left = post_at(self, crossing, LEFT, end);
        if (pwk_turn(apex, right.at, next_right.at) >= 0) {
            if (pwk_turn(apex, left.at, next_right.at) > 0) {
                return left;
            }
            right = next_right;
        }
        if (pwk_turn(apex, left.at, next_left.at) <= 0) {
            if (pwk_turn(apex, right.at, next_left.at) < 0) {
                return right;
            }
            left = next_left;
        }
    }
    return end;
}

/* An end that was rounded can make the string bend, by next to nothing, at a corner it only grazes. */
static pwk_status add_bend(straightener *self, pwk_bend bend)
{
    pwk_bends *bends = &self->query->bends;
    const pwk_bend *latest = &bends->items[bends->count - 1];
    if (latest->kind == PWK_WAYPOINT_BEND) {
        const pwk_point from = latest[-1].spot.at;
        const double aside = pwk_turn(from, bend.spot.at, latest->spot.at);
        const double tolerance = self->mesh->tolerance;
        bends->count -= aside * aside <= tolerance * tolerance * pwk_distance_squared(from, bend.spot.at) &&
                        pwk_dot(pwk_point_minus(latest->spot.at, from),
                                pwk_point_minus(latest->spot.at, bend.spot.at)) < 0;
    }
    self->repeats += pwk_is_repeat(self->mesh, &bends->items[bends->count - 1], &bend);
    return PWK_PUSH(self->query->arena, *bends, bend);
}

/* Adds the bends from the latest one up to and including `pin`, which lies before the crossing `last`. */
static pwk_status pull_string(straightener *self, pwk_bend pin, uint32_t last)
{
    pwk_bends *bends = &self->query->bends;
    post end = {pin.spot.at, last, PWK_NONE};
    while (end.crossing > bends->items[bends->count - 1].crossed &&
           lies_on_crossing(self, end.crossing - 1, end.at)) {
        end.crossing--;
    }
    while (!has_enough(self)) {
        pwk_bend *apex = &bends->items[bends->count - 1];
        while (apex->crossed < end.crossing && lies_on_crossing(self, apex->crossed, apex->spot.at)) {
            apex->spot.polygon = pwk_route_polygon(self->mesh, self->route, ++apex->crossed);
        }
        const post next = find_bend(self, apex->spot.at, apex->crossed, end);
        if (next.side == PWK_NONE) {
            return add_bend(self, pin);
        }
        const pwk_spot spot = {next.at, (double)self->mesh->sides.items[next.side].start.y,
                               pwk_route_polygon(self->mesh, self->route, next.crossing + 1)};
        PWK_TRY(add_bend(self, (pwk_bend){spot, next.crossing + 1, PWK_WAYPOINT_BEND}));
    }
    return PWK_OK;
}

static pwk_status pin_link(straightener *self, uint32_t crossing)
{
    const uint32_t end = pwk_entry_end(self->route->crossings.items[crossing]);
    PWK_TRY(pull_string(self, (pwk_bend){*pwk_link_end(self->mesh, end), crossing, PWK_WAYPOINT_LINK_START},
                        crossing));
    const pwk_bend exit = {*pwk_link_end(self->mesh, end ^ 1), crossing + 1, PWK_WAYPOINT_LINK_END};
    return has_enough(self) ? PWK_OK : PWK_PUSH(self->query->arena, self->query->bends, exit);
}

static pwk_status costs_beside(const straightener *self, uint32_t crossing, double costs[2])
{
    PWK_TRY(pwk_polygon_cost(self->access, pwk_route_polygon(self->mesh, self->route, crossing), &costs[0]));
    return pwk_polygon_cost(self->access, pwk_route_polygon(self->mesh, self->route, crossing + 1),
                            &costs[1]);
}

/* Notes each pin in the query's keys, as its crossing above its bend. */
static pwk_status pin_if_cost_changes(straightener *self, uint32_t crossing)
{
    double costs[2];
    PWK_TRY(costs_beside(self, crossing, costs));
    if (costs[0] == costs[1]) {
        return PWK_OK;
    }
    const pwk_crossing portal = self->route->crossings.items[crossing];
    const pwk_point at = pwk_point_between(pwk_side_from(self->mesh, portal.via),
                                           pwk_side_to(self->mesh, portal.via), (double)portal.along);
    const pwk_spot spot = {at, (double)NAN, pwk_polygon_beyond(self->mesh, portal)};
    PWK_TRY(pull_string(self, (pwk_bend){spot, crossing + 1, PWK_WAYPOINT_AREA_CHANGE}, crossing));
    return PWK_PUSH(self->query->arena, self->query->keys, pwk_key(crossing, self->query->bends.count - 1));
}

static pwk_status pull_all_strings(straightener *self)
{
    pwk_query *query = self->query;
    const pwk_route *route = self->route;
    const bool has_pins = query->mesh->links.count > 0 || !self->access->is_uniform;
    query->bends.count = query->keys.count = self->repeats = 0;
    PWK_TRY(PWK_PUSH(query->arena, query->bends, (pwk_bend){route->start, 0, PWK_WAYPOINT_START}));
    for (uint32_t i = 0; has_pins && i < route->crossings.count; i++) {
        PWK_TRY(pwk_is_link(route->crossings.items[i]) ? pin_link(self, i) : pin_if_cost_changes(self, i));
        if (has_enough(self)) {
            return PWK_OK;
        }
    }
    return pull_string(self, (pwk_bend){route->end, route->crossings.count, PWK_WAYPOINT_END},
                       route->crossings.count);
}

/* How the cost of the way from `other` grows as `at` moves along `edge`. */
static double slope_from(pwk_point other, pwk_point at, pwk_point edge)
{
    const double distance = pwk_distance(other, at);
    return distance > 0 ? pwk_dot(pwk_point_minus(at, other), edge) / distance : 0;
}

/* Slides a pin a share of the way to its cheapest place between its neighbours, and adds how many cells it
 * moved. */
static pwk_status slide_pin(straightener *self, uint32_t crossing, pwk_bend *pin, double share, double *moved)
{
    pwk_crossing *portal = &self->route->crossings.items[crossing];
    const pwk_point a = pwk_side_from(self->mesh, portal->via);
    const pwk_point b = pwk_side_to(self->mesh, portal->via);
    const pwk_point edge = pwk_point_minus(b, a);
    double costs[2];
    double range[2] = {0, 1};
    PWK_TRY(costs_beside(self, crossing, costs));
    for (uint32_t i = 0; i < BISECTIONS; i++) {
        const double middle = (range[0] + range[1]) / 2;
        const pwk_point at = pwk_point_between(a, b, middle);
        range[costs[0] * slope_from(pin[-1].spot.at, at, edge) +
                  costs[1] * slope_from(pin[1].spot.at, at, edge) >
              0] = middle;
    }
    const double cheapest = range[0] == 0 ? 0 : range[1] == 1 ? 1 : (range[0] + range[1]) / 2;
    portal->along = (float)(share * cheapest + (1 - share) * (double)portal->along);
    const pwk_point at = pwk_point_between(a, b, (double)portal->along);
    *moved += pwk_distance(at, pin->spot.at);
    pin->spot.at = at;
    return PWK_OK;
}

pwk_status pwk_straighten(pwk_query *query, const pwk_access *access, pwk_route *route, uint32_t most)
{
    straightener self = {query, query->mesh, access, route, most, 0};
    PWK_TRY(pull_all_strings(&self));
    double moved = query->keys.count;
    for (uint32_t round = 0; round < REFRACTION_ROUNDS && moved > 0.01; round++) {
        /* A pin at a corner does not see it, and could jump away from it and back in turns. */
        const double share = round < BOLD_ROUNDS ? 1 : 0.5;
        moved = 0;
        for (uint32_t i = 0; i < query->keys.count; i++) {
            const uint32_t bend = pwk_key_index(query->keys.items[i]);
            if (bend + 1 < query->bends.count) {
                PWK_TRY(slide_pin(&self, pwk_key_rank(query->keys.items[i]), &query->bends.items[bend], share,
                                  &moved));
            }
        }
        PWK_TRY(pull_all_strings(&self));
    }
    for (uint32_t i = 0; i < query->keys.count; i++) {
        pwk_spot *spot = &query->bends.items[pwk_key_index(query->keys.items[i])].spot;
        spot->y = pwk_ground_height(self.mesh, spot->polygon, spot->at);
    }
    return PWK_OK;
}

static pwk_status measure_route(pwk_query *query, const pwk_access *access, double *length)
{
    PWK_TRY(pwk_straighten(query, access, &query->route, UINT32_MAX));
    *length = 0;
    for (uint32_t i = 1; i < query->bends.count; i++) {
        *length += pwk_distance(query->bends.items[i - 1].spot.at, query->bends.items[i].spot.at);
    }
    return PWK_OK;
}

static pwk_status choose_portal(pwk_query *query, const pwk_access *access, pwk_crossing *crossing)
{
    const uint32_t first = crossing->via;
    uint32_t best = first;
    double least = HUGE_VAL;
    do {
        double length;
        PWK_TRY(measure_route(query, access, &length));
        best = length < least ? crossing->via : best;
        least = PWK_MIN(least, length);
        crossing->via = pwk_parallel_portal(query->mesh, crossing->via);
    } while (crossing->via != first);
    crossing->via = best;
    return PWK_OK;
}

pwk_status pwk_choose_portals(pwk_query *query, const pwk_access *access)
{
    for (uint32_t i = 0; i < query->route.crossings.count; i++) {
        pwk_crossing *crossing = &query->route.crossings.items[i];
        if (!pwk_is_link(*crossing) && pwk_parallel_portal(query->mesh, crossing->via) != crossing->via) {
            PWK_TRY(choose_portal(query, access, crossing));
        }
    }
    return PWK_OK;
}
