/* Finds the narrow places on an agent's route, a little ahead of it. A place is narrow where two walls face
 * each other across less than a few agents' widths. */
#include "crowd/src/flow.h"
#include "crowd/src/footing.h"

/* A wall's nearest point, and the way from there into the open. */
typedef struct bank {
    pwk_flat at, inward;
} bank;

static bank bank_of(pwk_wall wall, pwk_flat from)
{
    const pwk_flat at = flat_nearest_on(from, flat_of(wall.a), flat_of(wall.b));
    const pwk_flat offset = flat_minus(from, at);
    const pwk_flat normal = flat_left(flat_minus(flat_of(wall.b), flat_of(wall.a)));
    const bool is_on_wall = flat_dot(offset, offset) < 1e-6f * flat_dot(normal, normal);
    return (bank){at, flat_unit(is_on_wall ? normal : offset)};
}

/* Measures across from the nearest wall to the nearest that faces it. The width is infinite if none does. */
static pwk_status measure_gate(const pwk_walker *self, pwk_flat heading, pwk_gate *gate)
{
    pwk_scout *scout = &self->agent->scout;
    const pwk_flat at = flat_of(scout->at.point);
    pwk_wall walls[PWK_WALLS_LISTED];
    uint32_t count;
    PWK_TRY(pwk_list_walls(self, scout->at, NARROW * pwk_girth(self->agent), walls, &count));
    gate->width = INFINITY;
    scout->distance +=
        count == 0 ? 2 * pwk_girth(self->agent) : 0; /* With no wall in reach, it may stride. */
    const bank first = count > 1 ? bank_of(walls[0], at) : (bank){0};
    for (uint32_t i = 1; i < count; i++) {
        const bank second = bank_of(walls[i], at);
        if (flat_dot(first.inward, second.inward) < -0.7f) {
            const pwk_flat through = flat_left(flat_unit(flat_minus(first.inward, second.inward)));
            const float alignment = flat_dot(through, heading);
            *gate = (pwk_gate){
                flat_at_height(flat_times(flat_plus(first.at, second.at), 0.5f), scout->at.point.y),
                flat_times(through, alignment < 0 ? -1 : 1),
                fabsf(alignment) > 0.3f ? flat_distance(first.at, second.at) : INFINITY, scout->distance};
            break;
        }
    }
    return PWK_OK;
}

/* On an outdated route it has to find its ground first. Where there is none, the route is over for it. */
static pwk_status move_scout(const pwk_walker *self, pwk_flat target)
{
    pwk_agent *agent = self->agent;
    pwk_location from = agent->scout.at;
    const pwk_status status = pwk_is_route_outdated(self->crowd, agent)
                                  ? pwk_find_ground(self, from.point, agent->config.radius, SAME_LEVEL, &from)
                                  : PWK_OK;
    if (status == PWK_OFF_MESH) {
        agent->scout.corner = agent->route.count;
        return PWK_OK;
    }
    PWK_TRY(status);
    return self->planner->move(self->planner->user, from, flat_at_height(target, 0), self->filter,
                               &agent->scout.at);
}

/* Moves the scout on by one agent's width, and gives the way it went; zero at the end of the route. */
static pwk_status advance(const pwk_walker *self, pwk_flat *heading)
{
    pwk_scout *scout = &self->agent->scout;
    const pwk_route_point *route = self->agent->route.items;
    scout->distance += pwk_girth(self->agent);
    for (; scout->corner < self->agent->route.count; scout->corner++) {
        const pwk_route_point *corner = &route[scout->corner];
        if (corner[-1].starts_link) {
            scout->distance = PWK_MAX(scout->distance, corner->distance);
        } else if (scout->distance < corner->distance) {
            *heading =
                flat_unit(flat_minus(flat_of(corner->location.point), flat_of(corner[-1].location.point)));
            const pwk_flat next =
                flat_along(flat_of(corner->location.point), *heading, scout->distance - corner->distance);
            return move_scout(self, next);
        }
        scout->at = corner->location;
    }
    *heading = (pwk_flat){0, 0};
    return PWK_OK;
}

static pwk_status scout_on(const pwk_walker *self)
{
    pwk_scout *scout = &self->agent->scout;
    const float girth = pwk_girth(self->agent);
    pwk_flat heading;
    pwk_gate gate = {.width = INFINITY};
    PWK_TRY(advance(self, &heading));
    const bool is_over = scout->corner == self->agent->route.count;
    PWK_TRY(is_over ? PWK_OK : measure_gate(self, heading, &gate));
    if (gate.width < NARROW * girth) {
        self->gates[scout->gate_count++] = gate;
    }
    /* Two narrow places with no room to wait between them are one. */
    scout->is_whole = scout->gate_count > 0 &&
                      (is_over || scout->gate_count == PWK_MAX_GATES ||
                       scout->distance > self->gates[scout->gate_count - 1].distance + WAITING_ROOM * girth);
    return PWK_OK;
}

pwk_status pwk_scout_ahead(const pwk_walker *self)
{
    pwk_agent *agent = self->agent;
    pwk_scout *scout = &agent->scout;
    const float girth = pwk_girth(agent);
    if (scout->is_whole && agent->progress > self->gates[scout->gate_count - 1].distance + girth) {
        *scout = (pwk_scout){.at = scout->at, .distance = scout->distance, .corner = scout->corner};
    }
    while (!scout->is_whole && scout->corner < agent->route.count &&
           (scout->gate_count > 0 || scout->distance < agent->progress + LOOKAHEAD * girth)) {
        PWK_TRY(scout_on(self));
    }
    if (!scout->is_whole || self->gates[0].distance > agent->progress + ASKING_DISTANCE * girth) {
        scout->has_turn = false;
        scout->must_wait &= scout->is_whole;
    }
    return PWK_OK;
}
