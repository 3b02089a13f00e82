/* Finds an agent's ground again after its polygon has gone: the same spot if that is still there, else the
 * nearest that it could have walked to, else none until the world changes again. */
#include "crowd/src/footing.h"

/* In agents' heights: as far up or down as a stair is followed, which is short of the next storey. */
#define SAME_STOREY 0.9f

enum {
    PROBE_RINGS = 6,
    PROBES_IN_RING = 24
};

pwk_status pwk_drop_stale_id(const pwk_walker *self, pwk_location *location)
{
    pwk_location end;
    const pwk_status status =
        location->polygon.value
            ? self->planner->move(self->planner->user, *location, location->point, self->filter, &end)
            : PWK_OK;
    if (status == PWK_ERROR_STALE_ID) {
        location->polygon.value = 0;
        return PWK_OK;
    }
    return status;
}

pwk_status pwk_find_ground(const pwk_walker *self, pwk_vec3 point, float sideways, float vertical,
                           pwk_location *found)
{
    pwk_query_options options = pwk_options_for(self->crowd, &self->agent->config);
    options.snap_sideways = sideways;
    options.snap_vertical = vertical * self->agent->config.height;
    return self->planner->locate(self->planner->user, point, &options, found);
}

/* ---- The nearest ground on the agent's own side of the walls ---- */

typedef struct escape {
    const pwk_walker *walker;
    pwk_vec3 from;
    float vertical;
    pwk_location best; /* Its polygon is zero until there is one. */
    float best_distance;
} escape;

/* Considers the ground that is nearest to a point; PWK_OFF_MESH if there is none within `sideways`. */
static pwk_status probe(escape *self, pwk_flat point, float sideways)
{
    pwk_location found;
    PWK_TRY(
        pwk_find_ground(self->walker, flat_at_height(point, self->from.y), sideways, self->vertical, &found));
    const float distance = flat_distance(flat_of(found.point), flat_of(self->from));
    if (distance <= self->best_distance &&
        !pwk_was_walled_off(self->walker->agent, flat_of(self->from), flat_of(found.point))) {
        self->best = found;
        self->best_distance = distance;
    }
    return PWK_OK;
}

static pwk_status probe_ring(escape *self, float radius, float spacing)
{
    const pwk_flat turn = {0.96592583f, 0.25881905f}; /* The cosine and sine of a 24th of a circle. */
    pwk_flat offset = {radius, 0};
    for (int i = 0; i < PROBES_IN_RING; i++) {
        const pwk_status status = probe(self, flat_plus(flat_of(self->from), offset), spacing);
        PWK_TRY(status == PWK_OFF_MESH ? PWK_OK : status);
        offset = flat_along(flat_times(offset, turn.x), flat_left(offset), turn.z);
    }
    return PWK_OK;
}

/* The nearest ground of all will do, unless it is behind a wall. Then it takes looking round. */
static pwk_status find_escape(const pwk_walker *walker, float reach, float vertical, pwk_location *found)
{
    escape self = {walker, walker->agent->location.point, vertical, .best_distance = reach};
    PWK_TRY(probe(&self, flat_of(self.from), reach));
    const bool looks_round = !self.best.polygon.value;
    const float spacing = reach / PROBE_RINGS;
    for (int ring = 0; looks_round && ring < PROBE_RINGS && spacing * (float)ring < self.best_distance;
         ring++) {
        PWK_TRY(probe_ring(&self, spacing * (float)(ring + 1), spacing));
    }
    *found = self.best;
    return self.best.polygon.value ? PWK_OK : PWK_OFF_MESH;
}

/* One that is off the ground waits for its own, or it would jump to whichever tile came back first. */
static float reach_of(const pwk_agent *agent)
{
    const float known = pwk_known_distance(agent->survey, flat_of(agent->location.point));
    const float escape_distance = agent->state == PWK_AGENT_OFF_GROUND ? 0 : agent->config.escape_distance;
    return PWK_MAX(PWK_MIN(escape_distance, known), agent->config.radius);
}

static pwk_status find_footing(const pwk_walker *self, pwk_location *found)
{
    const pwk_agent *agent = self->agent;
    /* Without collision an agent may be anywhere, and the ground gives it no more than its height. */
    if (!pwk_is_on(self->crowd, PWK_STAGE_COLLISION)) {
        PWK_TRY(pwk_find_ground(self, agent->location.point, INFINITY, SAME_STOREY, found));
        found->point = flat_at_height(flat_of(agent->location.point), found->point.y);
        return PWK_OK;
    }
    /* Level ground comes first, or the agent would land on top of a low crate. */
    const pwk_status status = find_escape(self, reach_of(agent), SAME_LEVEL, found);
    return status == PWK_OFF_MESH && agent->state != PWK_AGENT_OFF_GROUND
               ? find_escape(self, reach_of(agent), SAME_STOREY, found)
               : status;
}

/* ---- Losing and gaining the ground ---- */

/* One that has come to the end of its way remembers that, and any other will need a new route. */
static void leave_ground(pwk_agent *agent)
{
    agent->is_route_current &= !pwk_is_travelling(agent) && agent->state != PWK_AGENT_PLANNING;
    pwk_come_to_rest(agent, PWK_AGENT_OFF_GROUND);
    agent->velocity = (pwk_flat){0, 0};
    agent->wants_route = false;
}

static void stand_at(pwk_agent *agent, pwk_location location)
{
    const bool is_moved =
        flat_distance(flat_of(location.point), flat_of(agent->location.point)) > 0.25f * agent->config.radius;
    agent->location = location;
    agent->walls_reach = -1;
    if (agent->state == PWK_AGENT_OFF_GROUND) {
        pwk_come_to_rest(agent, pwk_state_at_rest(agent));
        agent->wants_route = agent->state == PWK_AGENT_PLANNING;
    } else if (is_moved && agent->order != PWK_ORDER_GOAL) {
        agent->home = location.point;
    }
}

pwk_status pwk_keep_footing(const pwk_walker *self)
{
    pwk_agent *agent = self->agent;
    if (agent->state == PWK_AGENT_ON_LINK) {
        return PWK_OK;
    }
    PWK_TRY(pwk_drop_stale_id(self, &agent->location));
    if (agent->location.polygon.value) {
        return PWK_OK;
    }
    pwk_location found;
    const pwk_status status = find_footing(self, &found);
    if (status == PWK_OFF_MESH) {
        leave_ground(agent);
        return PWK_OK;
    }
    PWK_TRY(status);
    stand_at(agent, found);
    self->body->flags |= PWK_BODY_WANTS_ROUTE;
    return pwk_survey_walls(self, found);
}

pwk_status pwk_place_agent(const pwk_walker *self, pwk_vec3 point, pwk_location *location)
{
    const pwk_query_options options = pwk_options_for(self->crowd, &self->agent->config);
    PWK_TRY(pwk_is_sound_point(point) ? self->planner->locate(self->planner->user, point, &options, location)
                                      : PWK_ERROR_POINT);
    return pwk_survey_walls(self, *location);
}
