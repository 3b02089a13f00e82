/* Notices that the world has changed, or is not the one of a snapshot.
 *
 * Only the polygon that an agent stands on is found again at once. Its route counts as outdated, and is
 * followed by its points alone until a new one comes. */
#include "crowd/src/footing.h"

static uint64_t present_revision(const pwk_crowd_profile *profile)
{
    return profile->planners->revision(profile->planners->user);
}

bool pwk_has_world_changed(const pwk_crowd *crowd)
{
    bool has_changed = crowd->is_world_strange;
    for (uint32_t i = 0; i < crowd->config.profile_count; i++) {
        has_changed |= present_revision(&crowd->profiles[i]) != crowd->profiles[i].revision;
    }
    return has_changed;
}

/* A disabled agent is frozen, and looks for ground when it is enabled. */
pwk_status pwk_catch_up(const pwk_walker *self)
{
    return self->agent->is_enabled ? pwk_keep_footing(self) : pwk_drop_stale_id(self, &self->agent->location);
}

void pwk_note_world_seen(pwk_crowd *crowd)
{
    for (uint32_t i = 0; i < crowd->config.profile_count; i++) {
        crowd->profiles[i].revision = present_revision(&crowd->profiles[i]);
    }
    crowd->is_world_strange = false;
}

/* ---- Snapshots: a mesh that came to be in another way gives the same ids to other polygons ---- */

/* A filter that allows no area keeps a move within the polygon where it starts. */
static pwk_status check_location(const pwk_walker *self, pwk_location location, bool *is_good)
{
    const pwk_vec3 point = location.point;
    const float height = self->agent->config.height;
    const float rounding = 0.01f * height + 1e-4f + 1e-6f * (fabsf(point.x) + fabsf(point.z));
    pwk_filter nothing = pwk_filter_default();
    nothing.areas = 0;
    pwk_location end;
    const pwk_status status = self->planner->move(self->planner->user, location, point, &nothing, &end);
    *is_good = status == PWK_OK && flat_distance(flat_of(end.point), flat_of(point)) <= rounding &&
               fabsf(end.point.y - point.y) <= PWK_MAX(SAME_LEVEL * height, rounding);
    return status == PWK_ERROR_STALE_ID ? PWK_OK : status;
}

static pwk_status check_route(const pwk_walker *self, bool *is_good)
{
    const pwk_agent *agent = self->agent;
    *is_good = true;
    if (agent->route.count == 0 || pwk_is_route_outdated(self->crowd, agent) ||
        !pwk_is_on(self->crowd, PWK_STAGE_PLANNING)) {
        return PWK_OK;
    }
    PWK_TRY(check_location(self, agent->scout.at, is_good));
    for (uint32_t i = 0; *is_good && i < agent->route.count; i++) {
        PWK_TRY(check_location(self, agent->route.items[i].location, is_good));
    }
    return PWK_OK;
}

static pwk_status compare_agent(const pwk_walker *self, bool *is_strange)
{
    pwk_agent *agent = self->agent;
    bool is_good;
    PWK_TRY(check_route(self, &is_good));
    *is_strange |= !is_good;
    if (!agent->location.polygon.value) {
        return PWK_OK;
    }
    /* Without collision an agent may be far from its polygon, and any that exists will do. */
    if (!pwk_is_on(self->crowd, PWK_STAGE_COLLISION)) {
        PWK_TRY(pwk_drop_stale_id(self, &agent->location));
    } else {
        PWK_TRY(check_location(self, agent->location, &is_good));
        agent->location.polygon.value = is_good ? agent->location.polygon.value : 0;
    }
    *is_strange |= !agent->location.polygon.value;
    return PWK_OK;
}

pwk_status pwk_compare_with_world(pwk_crowd *crowd)
{
    for (uint32_t i = 0; !pwk_is_open_plane(crowd) && i < crowd->agents.count; i++) {
        if (pwk_is_in_use(crowd->agents.items[i].generation)) {
            const pwk_walker walker = pwk_walker_for(crowd, i, 0);
            PWK_TRY(compare_agent(&walker, &crowd->is_world_strange));
        }
    }
    return PWK_OK;
}
