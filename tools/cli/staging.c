#include "tools/cli/staging.h"

#include "common/src/fail.h"
#include "tools/cli/areas.h"
#include "tools/io/src/containers.h"

#include <inttypes.h>
#include <math.h>

/* Puts "FILE: LIST[INDEX].KEY: " before the message in `error`. `key` may be empty. */
static pwk_status locate(pwk_status status, const crowd_scenario *scenario, const char *list, size_t index,
                         const char *key, pwk_error *error)
{
    if (status == PWK_OK) {
        return PWK_OK;
    }
    const pwk_error cause = *error;
    return PWK_FAIL(error, status, "%.200s: %s[%zu]%s%s: %s", scenario->file, list, index, *key ? "." : "",
                    key, cause.message);
}

/* The library's own messages name its arguments, which the author of a scenario never sees. */
static pwk_status explain_points(pwk_status status, pwk_error *error)
{
    if (status == PWK_ERROR_POINT) {
        return PWK_FAIL(error, status, "lies too far from the mesh's origin");
    }
    if (status == PWK_ERROR_ARGUMENT) {
        return PWK_FAIL(error, status, "has no area, seen from above; list its corners in order round it");
    }
    return status;
}

/* ---- Filters ---- */

pwk_status stage_filters(crowd_simulation *simulation, const crowd_world *world,
                         const crowd_scenario *scenario, pwk_error *error)
{
    for (uint32_t number = 0; number <= scenario->named_filter_count; number++) {
        arrput(simulation->filters, pwk_filter_default());
    }
    for (size_t index = 0; index < arrlenu(scenario->area_rules); index++) {
        const area_rule *rule = &scenario->area_rules[index];
        pwk_filter *filter = &simulation->filters[rule->filter];
        pwk_area area;
        pwk_error cause;
        if (find_area(world->meshes[0], rule->area, &area, &cause) != PWK_OK) {
            return PWK_FAIL(error, PWK_ERROR_FORMAT, "%.200s: %s: %s", scenario->file, rule->key,
                            cause.message);
        }
        if (rule->is_avoided) {
            filter->areas &= ~((uint64_t)1 << area);
        } else {
            filter->costs[area] = rule->cost;
        }
    }
    return PWK_OK;
}

/* ---- Links ---- */

static bool has_link(const pwk_mesh *mesh, uint64_t user_id)
{
    for (pwk_link_id id = {0}; (id = pwk_mesh_next_link(mesh, id)).value;) {
        pwk_link_info info;
        if (pwk_mesh_get_link(mesh, id, &info) == PWK_OK && info.link.user_id == user_id) {
            return true;
        }
    }
    return false;
}

/* No link is added later, so an id that none has is a mistake. */
static pwk_status configure_link(pwk_crowd *crowd, const crowd_world *world, const scenario_link *link,
                                 pwk_error *error)
{
    for (uint32_t mesh = 0; mesh < world->mesh_count; mesh++) {
        if (has_link(world->meshes[mesh], link->user_id)) {
            return pwk_crowd_configure_links(crowd, link->user_id, &link->crossing, error);
        }
    }
    return PWK_FAIL(error, PWK_ERROR_FORMAT, "the mesh has no link with the user_id %" PRIu64, link->user_id);
}

/* ---- Obstacles ---- */

static pwk_status add_obstacle(const crowd_simulation *simulation, const scenario_obstacle *given,
                               pwk_obstacle_id *id, pwk_error *error)
{
    pwk_obstacle obstacle = {&simulation->points[given->outline.first], given->outline.count, INFINITY,
                             -INFINITY};
    for (uint32_t corner = 0; corner < obstacle.outline_count; corner++) {
        obstacle.bottom = fminf(obstacle.bottom, obstacle.outline[corner].y);
        obstacle.top = fmaxf(obstacle.top, obstacle.outline[corner].y + given->height);
    }
    /* Far up, a float may be too coarse to hold the height. */
    obstacle.top = fmaxf(obstacle.top, nextafterf(obstacle.bottom, INFINITY));
    return explain_points(pwk_crowd_add_obstacle(simulation->crowd, &obstacle, id, error), error);
}

static pwk_status launch_obstacle(const crowd_simulation *simulation, pwk_obstacle_id id,
                                  pwk_level_point velocity, pwk_error *error)
{
    const pwk_frame axes_alone = {.scale = 1, .up = simulation->frame->up};
    const pwk_status status = pwk_crowd_move_obstacle(simulation->crowd, id, (pwk_vec3){0},
                                                      pwk_frame_to_mesh(&axes_alone, velocity));
    return status == PWK_OK ? PWK_OK : PWK_FAIL(error, status, "is too great");
}

static pwk_status add_obstacles(const crowd_simulation *simulation, const crowd_scenario *scenario,
                                pwk_error *error)
{
    for (size_t index = 0; index < arrlenu(scenario->obstacles); index++) {
        const scenario_obstacle *obstacle = &scenario->obstacles[index];
        pwk_obstacle_id id;
        pwk_status status = add_obstacle(simulation, obstacle, &id, error);
        PWK_TRY(locate(status, scenario, "obstacles", index, "outline", error));
        status = launch_obstacle(simulation, id, obstacle->velocity, error);
        PWK_TRY(locate(status, scenario, "obstacles", index, "velocity", error));
    }
    return PWK_OK;
}

/* ---- Agents and their orders ---- */

static pwk_status add_agent(crowd_simulation *simulation, const scenario_agent *agent, pwk_error *error)
{
    const pwk_vec3 position = pwk_frame_to_mesh(simulation->frame, agent->position);
    pwk_agent_id id;
    const pwk_status status = pwk_crowd_add_agent(simulation->crowd, position, &agent->config, &id, error);
    if (status == PWK_OFF_MESH) {
        const bool avoids_areas = simulation->filters[agent->config.filter].areas != UINT64_MAX;
        return PWK_FAIL(
            error, status,
            "the position %.15g,%.15g,%.15g is off the mesh%s; \"polywalk info\" gives its bounds",
            agent->position.x, agent->position.y, agent->position.z,
            avoids_areas ? ", or in an area that its filter avoids" : "");
    }
    PWK_TRY(status);
    arrput(simulation->agents, id);
    return PWK_OK;
}

/* A region's ground is found once for a group, so its members must agree on what is ground. */
static bool go_together(const crowd_scenario *scenario, const scenario_agent *a, const scenario_agent *b)
{
    if (a->order != b->order || a->places.count != b->places.count ||
        a->config.profile != b->config.profile || a->config.filter != b->config.filter) {
        return false;
    }
    for (uint32_t index = 0; index < a->places.count; index++) {
        const pwk_level_point ours = scenario->points[a->places.first + index];
        const pwk_level_point theirs = scenario->points[b->places.first + index];
        if (ours.x != theirs.x || ours.y != theirs.y || ours.z != theirs.z) {
            return false;
        }
    }
    return true;
}

static pwk_status send_group(const crowd_simulation *simulation, const scenario_agent *leader,
                             const pwk_agent_id *group, uint32_t size, pwk_error *error)
{
    const pwk_vec3 *places = &simulation->points[leader->places.first];
    pwk_goal *goals = NULL;
    if (leader->order == ORDER_REGION) {
        arrput(goals, pwk_goal_within(places, leader->places.count));
    } else {
        for (uint32_t index = 0; index < leader->places.count; index++) {
            arrput(goals, pwk_goal_at(places[index]));
        }
    }
    const pwk_status status =
        pwk_crowd_send(simulation->crowd, group, size, goals, (uint32_t)arrlenu(goals), error);
    arrfree(goals);
    return explain_points(status, error);
}

/* One call sends each run of agents with the same order. The crowd shares the planning between runs too. */
static pwk_status give_orders(const crowd_simulation *simulation, const crowd_scenario *scenario,
                              pwk_error *error)
{
    const size_t count = arrlenu(scenario->agents);
    for (size_t first = 0, end = 0; first < count; first = end) {
        const scenario_agent *leader = &scenario->agents[first];
        while (end < count && go_together(scenario, leader, &scenario->agents[end])) {
            end++;
        }
        if (leader->order != ORDER_NONE) {
            const pwk_status status =
                send_group(simulation, leader, &simulation->agents[first], (uint32_t)(end - first), error);
            PWK_TRY(locate(status, scenario, "agents", first, order_keys[leader->order], error));
        }
    }
    return PWK_OK;
}

pwk_status stage_crowd(crowd_simulation *simulation, const crowd_world *world, const crowd_scenario *scenario,
                       pwk_error *error)
{
    for (size_t index = 0; index < arrlenu(scenario->points); index++) {
        arrput(simulation->points, pwk_frame_to_mesh(simulation->frame, scenario->points[index]));
    }
    for (size_t index = 0; index < arrlenu(scenario->links); index++) {
        const pwk_status status = configure_link(simulation->crowd, world, &scenario->links[index], error);
        PWK_TRY(locate(status, scenario, "links", index, "", error));
    }
    PWK_TRY(add_obstacles(simulation, scenario, error));
    for (size_t index = 0; index < arrlenu(scenario->agents); index++) {
        const pwk_status status = add_agent(simulation, &scenario->agents[index], error);
        PWK_TRY(locate(status, scenario, "agents", index, "", error));
    }
    return give_orders(simulation, scenario, error);
}
