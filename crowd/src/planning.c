/* Serves the agents that want routes. Their line is kept here, for all profiles and with one budget, and one
 * request is made at a time, so that each search starts from where its agent is by then. */
#include "crowd/src/crowd.h"

/* Steps of waiting that are worth one level of priority. */
#define PATIENCE 30

/* Agent radii that routes keep from corners, so that a crowd can round one side by side. */
#define CORNER_PADDING 0.5f

/* A search that has been lost so often may be too long ever to fit between two changes of the world. */
#define LOSSES_BEFORE_BORROWING 2

/* ---- The search ---- */

static pwk_queue *searching_queue(const pwk_crowd *crowd)
{
    return crowd->profiles[crowd->agents.items[crowd->search.agent].config.profile].queue;
}

void pwk_withdraw_request(pwk_crowd *crowd, uint32_t agent)
{
    if (crowd->search.request.value && crowd->search.agent == agent) {
        (void)pwk_queue_release(searching_queue(crowd), crowd->search.request);
        crowd->search = (pwk_crowd_search){0};
        crowd->agents.items[agent].is_in_line = false;
    }
}

/* Does at once the work that the search is said to have had. */
pwk_status pwk_begin_search(pwk_crowd *crowd, pwk_crowd_search search)
{
    const pwk_agent_config *config = &crowd->agents.items[search.agent].config;
    pwk_queue *queue = crowd->profiles[config->profile].queue;
    pwk_request request = pwk_request_default(search.start, search.goal);
    request.options = pwk_options_for(crowd, config);
    request.options.mode = crowd->config.path_mode;
    request.options.corner_padding = CORNER_PADDING * config->radius;
    PWK_TRY(pwk_queue_submit(queue, &request, &search.request, NULL));
    crowd->search = search;
    return search.work > 0 ? pwk_queue_update(queue, search.work, NULL) : PWK_OK;
}

static bool is_ready_for_route(const pwk_agent *agent)
{
    return agent->wants_route && agent->is_enabled && pwk_is_on_ground(agent);
}

/* The agent is out of the line afterwards, unless the search has begun. */
static pwk_status search_for(pwk_crowd *crowd, uint32_t index, uint32_t losses)
{
    pwk_agent *agent = &crowd->agents.items[index];
    const pwk_crowd_search search = {
        .agent = index, .start = agent->location.point, .goal = agent->target, .losses = losses};
    const pwk_status status = is_ready_for_route(agent) ? pwk_begin_search(crowd, search) : PWK_OK;
    agent->is_in_line = crowd->search.request.value != 0;
    return status;
}

/* For when the world has changed. The agent keeps its turn. */
pwk_status pwk_restart_search(pwk_crowd *crowd)
{
    const pwk_crowd_search lost = crowd->search;
    if (!lost.request.value) {
        return PWK_OK;
    }
    pwk_withdraw_request(crowd, lost.agent);
    return search_for(crowd, lost.agent, lost.losses + 1);
}

static pwk_status collect_result(pwk_crowd *crowd)
{
    pwk_request_info info;
    PWK_TRY(pwk_queue_get(searching_queue(crowd), crowd->search.request, &info));
    if (info.state == PWK_REQUEST_PENDING || info.state == PWK_REQUEST_COMPUTING) {
        return PWK_OK;
    }
    pwk_agent *agent = &crowd->agents.items[crowd->search.agent];
    pwk_status status = info.status < PWK_OK ? info.status : PWK_OK;
    if (status == PWK_OK && is_ready_for_route(agent)) {
        status = pwk_take_result(crowd, agent, crowd->search.goal, &info);
    }
    pwk_withdraw_request(crowd, crowd->search.agent);
    return status;
}

static pwk_status advance_search(pwk_crowd *crowd, uint32_t *budget)
{
    const bool may_borrow = crowd->search.losses >= LOSSES_BEFORE_BORROWING;
    uint32_t spent;
    PWK_TRY(pwk_queue_update(searching_queue(crowd), may_borrow ? UINT32_MAX : *budget, &spent));
    const uint32_t paid = PWK_MIN(PWK_MAX(spent, 1), *budget);
    *budget -= paid;
    crowd->debt = PWK_MAX(spent, paid) - paid;
    crowd->search.work += spent;
    return collect_result(crowd);
}

/* ---- The line ---- */

/* An earlier entry of the agent's stays in the heap, and no longer counts. */
static pwk_status join_line(pwk_crowd *crowd, uint32_t index, uint32_t priority)
{
    pwk_agent *agent = &crowd->agents.items[index];
    const uint64_t due = crowd->step_count + (uint64_t)PATIENCE * (PWK_HIGHEST_PRIORITY - priority);
    const uint64_t ticket = pwk_key((uint32_t)due, index);
    if (!agent->is_in_line || ticket < agent->ticket) {
        PWK_TRY(pwk_heap_push(crowd->arena, &crowd->line, ticket));
        agent->ticket = ticket;
        agent->is_in_line = true;
    }
    return PWK_OK;
}

/* Entries of agents that have since been removed or given other orders are passed over. */
static pwk_status call_next(pwk_crowd *crowd)
{
    const uint64_t ticket = pwk_heap_pop(&crowd->line);
    const pwk_agent *agent = &crowd->agents.items[pwk_key_index(ticket)];
    const bool counts = pwk_is_in_use(agent->generation) && agent->is_in_line && agent->ticket == ticket;
    return counts ? search_for(crowd, pwk_key_index(ticket), 0) : PWK_OK;
}

/* What is left of this step's budget when its share of the debt is paid. */
static uint32_t draw_budget(pwk_crowd *crowd)
{
    const uint64_t allowed =
        crowd->config.plan_budget +
        (uint64_t)crowd->config.plan_budget_per_agent * (crowd->agents.count - crowd->unused_agents.count);
    const uint32_t repaid = (uint32_t)PWK_MIN(allowed, crowd->debt);
    crowd->debt -= repaid;
    return (uint32_t)PWK_MIN(allowed - repaid, UINT32_MAX);
}

static pwk_status serve_line(pwk_crowd *crowd)
{
    uint32_t budget = draw_budget(crowd);
    while (budget > 0 && (crowd->search.request.value || crowd->line.count > 0)) {
        PWK_TRY(crowd->search.request.value ? advance_search(crowd, &budget) : call_next(crowd));
    }
    return PWK_OK;
}

/* One that waits at a link holds up all behind it, and goes first. */
static pwk_status ask_for_route(pwk_crowd *crowd, uint32_t index)
{
    pwk_agent *agent = &crowd->agents.items[index];
    if (pwk_is_open_plane(crowd) || !pwk_is_on(crowd, PWK_STAGE_PLANNING)) {
        return pwk_head_straight(crowd, agent);
    }
    const bool is_searched_for = crowd->search.request.value && crowd->search.agent == index;
    const uint32_t priority = agent->waits_at_link ? PWK_HIGHEST_PRIORITY : agent->config.priority;
    return is_searched_for ? PWK_OK : join_line(crowd, index, priority);
}

pwk_status pwk_plan_routes(pwk_crowd *crowd)
{
    for (uint32_t index = 0; index < crowd->agents.count; index++) {
        const pwk_agent *agent = &crowd->agents.items[index];
        if (crowd->bodies.items[index].flags & PWK_BODY_WANTS_ROUTE &&
            (!agent->is_in_line || agent->waits_at_link) && is_ready_for_route(agent)) {
            PWK_TRY(ask_for_route(crowd, index));
        }
    }
    return serve_line(crowd);
}
