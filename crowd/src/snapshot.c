/* Saving and restoring a crowd. A snapshot is its magic, its version, the fields in the order below as
 * little-endian words, zeros up to a multiple of 8, and a checksum of all that. */
#include "common/src/checksum.h"
#include "crowd/src/crowd.h"
#include "crowd/src/tape.h"

enum {
    MAGIC = 0x434B5750, /* "PWKC" */
    VERSION = 1
};

static void tape_location(pwk_tape *tape, pwk_location *location)
{
    tape_vec3(tape, &location->point);
    tape_u64(tape, &location->polygon.value);
}

static void tape_floats(pwk_tape *tape, float *const *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        tape_float(tape, values[i]);
    }
}

static void tape_bools(pwk_tape *tape, bool *const *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        tape_bool(tape, values[i]);
    }
}

#define TAPE_EACH(tape, type, ...)                                                                           \
    tape_##type##s(tape, (type *const[]){__VA_ARGS__}, sizeof((type *const[]){__VA_ARGS__}) / sizeof(type *))

static void tape_config(pwk_tape *tape, pwk_agent_config *config)
{
    TAPE_EACH(tape, float, &config->radius, &config->height, &config->max_speed, &config->max_acceleration,
              &config->max_turn_rate, &config->stopping_distance, &config->neighbour_distance,
              &config->agent_horizon, &config->wall_horizon, &config->escape_distance);
    tape_u32(tape, &config->profile);
    tape_u32(tape, &config->filter);
    tape_u32(tape, &config->max_neighbours);
    tape_u32(tape, &config->priority);
    tape_u32(tape, &config->groups);
    tape_u32(tape, &config->avoids);
    TAPE_EACH(tape, bool, &config->stands_firm, &config->crosses_links);
}

static void tape_motion(pwk_tape *tape, pwk_agent *agent)
{
    agent->order = (pwk_order)tape_up_to(tape, agent->order, PWK_ORDER_DRIVEN);
    agent->state = (pwk_agent_state)tape_up_to(tape, agent->state, PWK_AGENT_OFF_GROUND);
    agent->reported_state = (pwk_agent_state)tape_up_to(tape, agent->reported_state, PWK_AGENT_OFF_GROUND);
    tape_location(tape, &agent->location);
    tape_vec3(tape, &agent->home);
    tape_vec3(tape, &agent->target);
    tape_flat(tape, &agent->velocity);
    tape_flat(tape, &agent->facing);
    tape_flat(tape, &agent->push);
    tape_u64(tape, &agent->ticket);
    tape_u64(tape, &agent->revision);
    TAPE_EACH(tape, bool, &agent->is_enabled, &agent->is_partial, &agent->is_route_current,
              &agent->could_reach, &agent->wants_route, &agent->is_in_line, &agent->is_push_pressing,
              &agent->waits_at_link);
    TAPE_EACH(tape, float, &agent->progress, &agent->corner_distance, &agent->route_length,
              &agent->since_planned, &agent->until_look, &agent->least_left, &agent->stalled, &agent->slowed,
              &agent->hindrance, &agent->since_pushed, &agent->pushed_rank, &agent->shortfall);
}

static void tape_segments(pwk_tape *tape, pwk_segment *segments, uint32_t *count, uint32_t most)
{
    *count = tape_up_to(tape, *count, most);
    for (uint32_t i = 0; i < *count; i++) {
        tape_flat(tape, &segments[i].a);
        tape_flat(tape, &segments[i].b);
    }
}

static void tape_walls(pwk_tape *tape, pwk_agent *agent)
{
    tape_flat(tape, &agent->walls_centre);
    tape_float(tape, &agent->walls_reach);
    tape_u64(tape, &agent->walls_revision);
    tape_segments(tape, agent->walls, &agent->wall_count, PWK_KEPT_WALLS);
    pwk_survey *survey = agent->survey;
    tape_flat(tape, &survey->centre);
    tape_float(tape, &survey->radius);
    tape_u64(tape, &survey->revision);
    tape_segments(tape, survey->walls, &survey->wall_count, PWK_KNOWN_WALLS);
}

/* `arena` is NULL when writing, here and below. */
static pwk_status tape_route(pwk_tape *tape, pwk_arena *arena, pwk_agent *agent)
{
    const uint32_t count = tape_count(tape, agent->route.count);
    PWK_TRY(arena ? PWK_RESERVE(arena, agent->route, count) : PWK_OK);
    for (uint32_t i = 0; i < count; i++) {
        pwk_route_point point = arena ? (pwk_route_point){0} : agent->route.items[i];
        tape_location(tape, &point.location);
        tape_float(tape, &point.distance);
        tape_bool(tape, &point.starts_link);
        tape_u64(tape, &point.link_user_id);
        tape->is_damaged |= point.starts_link && i + 1 == count;
        PWK_TRY(arena ? PWK_PUSH(arena, agent->route, point) : PWK_OK);
    }
    tape_u32(tape, &agent->corner);
    const bool needs_route = agent->state == PWK_AGENT_ON_LINK ||
                             (agent->order <= PWK_ORDER_GOAL && agent->state == PWK_AGENT_MOVING);
    tape->is_damaged |= count > 0 ? agent->corner == 0 || agent->corner >= count : needs_route;
    return PWK_OK;
}

static void tape_scout(pwk_tape *tape, pwk_agent *agent)
{
    pwk_scout *scout = &agent->scout;
    tape_location(tape, &scout->at);
    TAPE_EACH(tape, float, &scout->distance, &scout->waited);
    TAPE_EACH(tape, bool, &scout->is_whole, &scout->has_turn, &scout->must_wait, &scout->is_queued);
    scout->corner = tape_up_to(tape, scout->corner, agent->route.count);
    scout->gate_count = tape_up_to(tape, scout->gate_count, PWK_MAX_GATES - !scout->is_whole);
    tape->is_damaged |=
        (scout->is_whole && scout->gate_count == 0) || (agent->route.count > 0 && scout->corner == 0);
    for (uint32_t i = 0; i < scout->gate_count; i++) {
        pwk_gate gate = tape->input ? (pwk_gate){0} : agent->gates[i];
        tape_vec3(tape, &gate.middle);
        tape_flat(tape, &gate.heading);
        TAPE_EACH(tape, float, &gate.width, &gate.distance);
        if (tape->input) {
            agent->gates[i] = gate;
        }
    }
}

static pwk_status tape_agent(pwk_tape *tape, pwk_arena *arena, pwk_agent *agent)
{
    tape_u32(tape, &agent->generation);
    if (pwk_is_in_use(agent->generation)) {
        tape_config(tape, &agent->config);
        tape_motion(tape, agent);
        tape_walls(tape, agent);
        PWK_TRY(tape_route(tape, arena, agent));
        tape_scout(tape, agent);
    }
    return PWK_OK;
}

static pwk_status tape_obstacle(pwk_tape *tape, pwk_arena *arena, pwk_crowd_obstacle *obstacle)
{
    tape_u32(tape, &obstacle->generation);
    tape_vec3(tape, &obstacle->offset);
    tape_vec3(tape, &obstacle->velocity);
    tape_float(tape, &obstacle->speed);
    tape_bytes(tape, &obstacle->bounds, sizeof obstacle->bounds);
    for (uint32_t i = 0, count = tape_count(tape, obstacle->outline.count); i < count; i++) {
        pwk_flat point = arena ? (pwk_flat){0} : obstacle->outline.items[i];
        tape_flat(tape, &point);
        PWK_TRY(arena ? PWK_PUSH(arena, obstacle->outline, point) : PWK_OK);
    }
    return PWK_OK;
}

/* The search that is under way is kept as its request and the work done on it, which restoring does again. */
typedef struct preamble {
    uint32_t agent_count, obstacle_count;
    uint64_t step_count, revision;
    uint32_t debt;
    bool has_world_changed, has_search;
    pwk_crowd_search search;
} preamble;

static void tape_preamble(pwk_tape *tape, preamble *fields)
{
    fields->agent_count = tape_count(tape, fields->agent_count);
    fields->obstacle_count = tape_count(tape, fields->obstacle_count);
    tape_u64(tape, &fields->step_count);
    tape_u64(tape, &fields->revision);
    TAPE_EACH(tape, bool, &fields->has_world_changed, &fields->has_search);
    tape_u32(tape, &fields->debt);
    tape_u32(tape, &fields->search.agent);
    tape_u32(tape, &fields->search.work);
    tape_u32(tape, &fields->search.losses);
    tape_vec3(tape, &fields->search.start);
    tape_vec3(tape, &fields->search.goal);
}

static void write_crowd(pwk_tape *tape, const pwk_crowd *crowd)
{
    preamble fields = {crowd->agents.count,
                       crowd->obstacles.count,
                       crowd->step_count,
                       crowd->revision,
                       crowd->debt,
                       pwk_has_world_changed(crowd),
                       crowd->search.request.value != 0,
                       crowd->search};
    tape_bytes(tape, (uint32_t[]){MAGIC, VERSION}, 8);
    tape_preamble(tape, &fields);
    for (uint32_t i = 0; i < crowd->agents.count; i++) {
        pwk_agent agent = crowd->agents.items[i];
        pwk_survey survey = *agent.survey;
        agent.survey = &survey;
        (void)tape_agent(tape, NULL, &agent);
    }
    tape_bytes(tape, &(uint32_t){crowd->unused_agents.count}, 4);
    for (uint32_t i = 0; i < crowd->unused_agents.count; i++) {
        tape_bytes(tape, &crowd->unused_agents.items[i], 4);
    }
    for (uint32_t i = 0; i < crowd->obstacles.count; i++) {
        pwk_crowd_obstacle obstacle = crowd->obstacles.items[i];
        (void)tape_obstacle(tape, NULL, &obstacle);
    }
    tape_bytes(tape, &(uint64_t){0}, pwk_padded_size(tape->at) - tape->at);
}

pwk_status pwk_crowd_save(const pwk_crowd *crowd, void *buffer, size_t capacity, size_t *size)
{
    if (!crowd || !size || (!buffer && capacity > 0)) {
        return PWK_ERROR_ARGUMENT;
    }
    pwk_tape tape = {.output = buffer, .size = capacity};
    write_crowd(&tape, crowd);
    *size = tape.at + sizeof(uint64_t);
    if (*size > capacity) {
        return PWK_BUFFER_TOO_SMALL;
    }
    tape_bytes(&tape, &(uint64_t){pwk_checksum(buffer, tape.at)}, sizeof(uint64_t));
    return PWK_OK;
}

static pwk_status read_agents(pwk_tape *tape, pwk_crowd *crowd, uint32_t count)
{
    uint32_t unused_count = 0;
    for (uint32_t i = 0; i < count && !tape->is_damaged; i++) {
        PWK_TRY(pwk_add_agent_slot(crowd));
        pwk_agent *agent = &crowd->agents.items[i];
        PWK_TRY(tape_agent(tape, crowd->arena, agent));
        unused_count += !pwk_is_in_use(agent->generation);
        tape->is_damaged |=
            pwk_is_in_use(agent->generation) && pwk_check_agent_config(crowd, &agent->config, NULL) != PWK_OK;
        crowd->bodies.items[i].flags = agent->is_enabled ? PWK_BODY_WANTS_ROUTE : 0;
    }
    tape->is_damaged |= tape_count(tape, 0) != unused_count;
    crowd->unused_agents.count = 0;
    for (uint32_t i = 0; i < unused_count && !tape->is_damaged; i++) {
        const uint32_t index = tape_up_to(tape, 0, count - 1);
        tape->is_damaged |=
            pwk_is_in_use(crowd->agents.items[index].generation) || crowd->changed.items[index];
        crowd->changed.items[index] = true; /* So that none is listed twice. */
        crowd->unused_agents.items[crowd->unused_agents.count++] = index;
    }
    return PWK_OK;
}

static pwk_status resume_planning(pwk_crowd *crowd, const preamble *fields)
{
    crowd->step_count = fields->step_count;
    crowd->revision = fields->revision;
    crowd->debt = fields->debt;
    crowd->is_world_strange = fields->has_world_changed;
    PWK_TRY(pwk_compare_with_world(crowd));
    for (uint32_t i = 0; i < crowd->agents.count; i++) {
        const pwk_agent *agent = &crowd->agents.items[i];
        if (agent->is_in_line && pwk_key_index(agent->ticket) != i) {
            return PWK_ERROR_FORMAT;
        }
        if (agent->is_in_line && !(fields->has_search && fields->search.agent == i)) {
            PWK_TRY(pwk_heap_push(crowd->arena, &crowd->line, agent->ticket));
        }
    }
    if (!fields->has_search) {
        return PWK_OK;
    }
    if (pwk_is_open_plane(crowd) || fields->search.agent >= crowd->agents.count ||
        !crowd->agents.items[fields->search.agent].is_in_line) {
        return PWK_ERROR_FORMAT;
    }
    return pwk_begin_search(crowd, fields->search);
}

static pwk_status read_crowd(pwk_tape *tape, pwk_crowd *crowd)
{
    preamble fields = {0};
    tape_preamble(tape, &fields);
    PWK_TRY(read_agents(tape, crowd, fields.agent_count));
    for (uint32_t i = 0; i < fields.obstacle_count && !tape->is_damaged; i++) {
        PWK_TRY(PWK_PUSH(crowd->arena, crowd->obstacles, (pwk_crowd_obstacle){0}));
        PWK_TRY(tape_obstacle(tape, crowd->arena, &crowd->obstacles.items[i]));
    }
    return tape->is_damaged || pwk_padded_size(tape->at) != tape->size ? PWK_ERROR_FORMAT
                                                                       : resume_planning(crowd, &fields);
}

static pwk_status check_envelope(const uint8_t *data, size_t size, pwk_error *error)
{
    uint32_t words[2] = {0};
    uint64_t checksum;
    if (data && size >= sizeof words + sizeof checksum) {
        memcpy(words, data, sizeof words);
    }
    if (words[0] != MAGIC) {
        return PWK_FAIL(error, PWK_ERROR_FORMAT, "this is not a snapshot of a crowd");
    }
    if (words[1] > VERSION) {
        return PWK_FAIL(error, PWK_ERROR_VERSION, "the snapshot has version %u; this release reads up to %d",
                        words[1], VERSION);
    }
    memcpy(&checksum, data + size - sizeof checksum, sizeof checksum);
    const bool is_whole = size % 8 == 0 && checksum == pwk_checksum(data, size - sizeof checksum);
    return is_whole ? PWK_OK : PWK_FAIL(error, PWK_ERROR_FORMAT, "the snapshot is cut short or altered");
}

pwk_status pwk_crowd_restore(const pwk_crowd_config *config, const void *data, size_t size, pwk_crowd **crowd,
                             pwk_error *error)
{
    PWK_TRY(pwk_crowd_create(config, crowd, error));
    pwk_status status = check_envelope(data, size, error);
    if (status == PWK_OK) {
        status = read_crowd(&(pwk_tape){.input = data, .size = size - sizeof(uint64_t), .at = 8}, *crowd);
        if (status != PWK_OK) {
            pwk_error_set(error, status, "%s",
                          status == PWK_ERROR_FORMAT
                              ? "the snapshot is malformed, or does not fit this config"
                              : pwk_status_name(status));
        }
    }
    if (status != PWK_OK) {
        pwk_crowd_destroy(*crowd);
        *crowd = NULL;
    }
    return status;
}
