/* Every spawn point of a population is tried, not just those that one seed draws, so that no run can fail
 * later. */
#include "tools/cli/crowd/setup/reachability.h"

#include "tools/cli/crowd/setup/crowd_instance.h"
#include "tools/support/containers.h"

#include <math.h>
#include <stdio.h>

typedef struct reachability_check {
    const crowd_venue *venue;
    crowd_instance instance;
    /* It is sent to each goal, as only the crowd knows which point stands for a region. */
    pwk_agent_id probe_agent;
    pwk_query *query; /* These five are of the group that is being checked. */
    pwk_filter filter;
    pwk_query_options options;
    const pwk_location *starts;
    size_t start_count;
    pwk_location *goals;   /* An stb_ds array, for one stop. A goal off the mesh has no polygon. */
    bool *is_exit_reached; /* By anyone; likewise. */
    pwk_error *error;
} reachability_check;

/* The starts from which a goal cannot be reached. */
typedef struct stranded {
    size_t start_count;
    pwk_vec3 first;
} stranded;

static pwk_status find_goals(reachability_check *check, const scenario_stop *stop)
{
    array_clear(check->goals);
    for (uint32_t index = 0; index < goal_count_of(stop); index++) {
        const pwk_goal goal = goal_of_stop(check->venue, stop, index);
        pwk_agent_info info;
        pwk_location ground;
        PWK_TRY(reword_shape_error(
            pwk_crowd_send(check->instance.crowd, &check->probe_agent, 1, &goal, 1, check->error),
            check->error));
        PWK_TRY(pwk_crowd_get_agent(check->instance.crowd, check->probe_agent, &info));
        const bool has_ground = pwk_find_nearest(check->query, info.goal, &check->options, &ground) == PWK_OK;
        arrput(check->goals, has_ground ? ground : (pwk_location){0});
    }
    return PWK_OK;
}

static bool reaches_any(const reachability_check *check, pwk_location start, const pwk_location *goals,
                        size_t count)
{
    for (size_t index = 0; index < count; index++) {
        bool reaches = false;
        if (goals[index].polygon.value &&
            pwk_is_reachable(check->query, start, goals[index], check->options.filter, &reaches) == PWK_OK &&
            reaches) {
            return true;
        }
    }
    return false;
}

static stranded count_stranded(const reachability_check *check, const pwk_location *goals, size_t count)
{
    stranded found = {0};
    bool reaches = false;
    for (size_t index = 0; index < check->start_count; index++) {
        const pwk_location *start = &check->starts[index];
        if (index == 0 || start->polygon.value != start[-1].polygon.value) {
            reaches = reaches_any(check, *start, goals, count);
        }
        found.first = found.start_count == 0 ? start->point : found.first;
        found.start_count += !reaches;
    }
    return found;
}

static pwk_status refuse_stranded(const reachability_check *check, size_t group, stranded found,
                                  const char *what)
{
    const uint32_t count = check->venue->groups[group].count;
    const pwk_level_point at = pwk_frame_to_level(check->venue->frame, found.first);
    if (found.start_count == 0 || count == 0) {
        return PWK_OK;
    }
    return PWK_FAIL(check->error, PWK_ERROR_FORMAT,
                    "%s%.0f of %u people cannot reach %s, as from %.2f,%.2f,%.2f, with a radius of "
                    "%g; \"polywalk explain\" with that radius tells why, given --from and --to",
                    found.start_count < check->start_count ? "about " : "",
                    ceil((double)found.start_count * count / (double)check->start_count), count, what, at.x,
                    at.y, at.z, (double)check->filter.agent_radius);
}

/* Everyone must reach each exit that is named. Of other goals, any one will do. */
static pwk_status check_stop(reachability_check *check, size_t group, const scenario_stop *stop)
{
    const crowd_scenario *scenario = check->venue->scenario;
    PWK_TRY(find_goals(check, stop));
    for (uint32_t index = 0; stop->order == ORDER_EXITS && index < stop->places.count; index++) {
        const uint32_t exit = exit_of_stop(scenario, stop, index);
        const stranded found = count_stranded(check, &check->goals[index], 1);
        char what[96];
        (void)snprintf(what, sizeof what, "the exit \"%s\"", scenario->exits[exit].name.text);
        check->is_exit_reached[exit] |= found.start_count < check->start_count;
        if (!stop->takes_any_exit) {
            PWK_TRY(refuse_stranded(check, group, found, what));
        }
    }
    return refuse_stranded(check, group, count_stranded(check, check->goals, arrlenu(check->goals)),
                           stop->order == ORDER_EXITS   ? "any exit"
                           : stop->order == ORDER_GOALS ? "any of them"
                                                        : "it");
}

static pwk_status check_stops(reachability_check *check, size_t group, const pwk_agent_config *config)
{
    const crowd_scenario *scenario = check->venue->scenario;
    const scenario_group *given = &scenario->groups[group];
    PWK_TRY(pwk_crowd_add_agent(check->instance.crowd, check->starts->point, config, &check->probe_agent,
                                check->error));
    for (uint32_t stop = 0; stop < given->stops.count; stop++) {
        const pwk_status status = check_stop(check, group, stop_of(scenario, given, stop));
        PWK_TRY(locate_error(status, scenario, key_of_stop(scenario, group, stop), "", check->error));
    }
    return pwk_crowd_remove_agent(check->instance.crowd, check->probe_agent);
}

/* An agent that is off the mesh is refused when it is added. */
static pwk_status check_group(reachability_check *check, size_t group)
{
    const crowd_venue *venue = check->venue;
    const scenario_group *given = &venue->scenario->groups[group];
    const pwk_agent_config config = widest_config(&given->traits);
    pwk_location position;
    check->query = query_for_profile(&check->instance, config.profile);
    check->options = pwk_query_options_default();
    check->filter = venue->filters[config.filter];
    check->filter.agent_radius =
        fmaxf(config.radius, pwk_mesh_get_info(venue->world->meshes[config.profile])->settings.agent.radius);
    check->options.filter = &check->filter;
    check->options.snap_sideways = config.height;
    check->options.snap_vertical = 2 * config.height;
    check->starts = venue->groups[group].spawn.points;
    check->start_count = arrlenu(check->starts);
    if (group < venue->scenario->agent_count &&
        (group_leaves(venue->scenario, given) || given->stops.count > given->has_order)) {
        check->starts = &position;
        check->start_count = pwk_find_nearest(check->query, venue->points[given->start.first],
                                              &check->options, &position) == PWK_OK;
    }
    pwk_status status = PWK_OK;
    if (check->start_count > 0) {
        status = check_stops(check, group, &config);
    }
    check->starts = NULL;
    return status;
}

/* If some people may take any exit, then an exit that nobody can reach is misplaced. */
static pwk_status check_exits(const reachability_check *check)
{
    const crowd_scenario *scenario = check->venue->scenario;
    uint32_t offered_to = 0;
    for (size_t group = 0; group < arrlenu(scenario->groups); group++) {
        const scenario_group *given = &scenario->groups[group];
        if (given->stops.count > 0 && stop_of(scenario, given, given->stops.count - 1)->takes_any_exit) {
            offered_to += check->venue->groups[group].count;
        }
    }
    for (size_t exit = 0; offered_to > 0 && exit < arrlenu(scenario->exits); exit++) {
        if (!check->is_exit_reached[exit]) {
            return locate_error(PWK_FAIL(check->error, PWK_ERROR_FORMAT,
                                         "none of the %u people who may take any exit can reach it",
                                         offered_to),
                                scenario, scenario->exits[exit].key, "", check->error);
        }
    }
    return PWK_OK;
}

pwk_status check_reachability(const crowd_venue *venue, pwk_error *error)
{
    reachability_check check = {.venue = venue, .error = error};
    for (size_t exit = 0; exit < arrlenu(venue->scenario->exits); exit++) {
        arrput(check.is_exit_reached, false);
    }
    pwk_status status = create_instance(&check.instance, venue, 1, error);
    for (size_t group = 0; status == PWK_OK && group < arrlenu(venue->groups); group++) {
        status = check_group(&check, group);
    }
    if (status == PWK_OK) {
        status = check_exits(&check);
    }
    destroy_instance(&check.instance);
    arrfree(check.goals);
    arrfree(check.is_exit_reached);
    return status;
}
