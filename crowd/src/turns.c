/* Lets opposing traffic take turns at narrow places.
 *
 * An agent that has its turn claims the cells along the middle of the place that it has yet to pass. Another
 * gets its turn only if all of its cells are free of oncoming claims, so nobody waits half-way in. Claims
 * are made anew in each step, and nothing is kept that could go stale. */
#include "crowd/src/flow.h"

/* Seconds that one side waits, beyond one and a half times the walk through, before the other stops being let
 * in. */
#define PATIENCE 12.0f

/* Seconds of waiting that the side with the turn is credited with. Two queues that formed together have
 * waited about as long, and would otherwise take the turn from each other in small batches. */
#define HEAD_START 30.0f

/* The lanes that agents need in order to pass, in their widths. */
#define LANE 1.25f

/* Cells are as wide as the largest agent, and half as many again; a storey is four of those. */
static uint64_t cell_at(const pwk_crowd *crowd, pwk_vec3 point, uint32_t corner)
{
    const double size = 3 * (double)crowd->neighbourhood.largest_radius;
    const double shifts[3] = {corner & 1 ? 0.5 : -0.5, corner & 2 ? 0.5 : -0.5, corner & 4 ? 0.5 : -0.5};
    const double places[3] = {(double)point.x, (double)point.z, (double)point.y};
    uint64_t key = 0;
    for (uint32_t i = 0; i < 3; i++) {
        const double cell = pwk_clamp_real(places[i] / size + (corner < 8 ? shifts[i] : 0), -1e9, 1e9);
        key = key << 21 | ((uint32_t)pwk_round_down(cell) & 0x1FFFFF);
    }
    return key;
}

static uint32_t hand_of(const pwk_claim *claim, const pwk_gate *gate)
{
    return flat_dot(claim->heading, gate->heading) < 0;
}

static bool is_passed(const pwk_agent *agent, const pwk_gate *gate)
{
    return gate->distance + pwk_girth(agent) < agent->progress;
}

/* Claims an agent's cells, or notes on them how long it has waited. */
static pwk_status post(pwk_crowd *crowd, uint32_t index)
{
    const pwk_agent *agent = &crowd->agents.items[index];
    uint64_t last_cell = UINT64_MAX;
    for (uint32_t i = 0; i < agent->scout.gate_count; i++) {
        const pwk_gate *gate = &crowd->agents.items[index].gates[i];
        const uint64_t cell = cell_at(crowd, gate->middle, 8);
        if (is_passed(agent, gate) || cell == last_cell) {
            continue;
        }
        last_cell = cell;
        uint32_t found = pwk_table_find(&crowd->claim_of_cell, cell);
        if (found == PWK_NONE) {
            found = crowd->claims.count;
            PWK_TRY(PWK_PUSH(crowd->arena, crowd->claims, (pwk_claim){.heading = gate->heading}));
            PWK_TRY(pwk_table_put(crowd->arena, &crowd->claim_of_cell, cell, found));
        }
        pwk_claim *claim = &crowd->claims.items[found];
        const uint32_t hand = hand_of(claim, gate);
        claim->holders[hand] += agent->scout.has_turn ? pwk_girth(agent) : 0;
        claim->longest_wait[hand] =
            PWK_MAX(claim->longest_wait[hand], agent->scout.has_turn ? 0 : agent->scout.waited);
    }
    return PWK_OK;
}

/* The gate's width is for the centre of the one who asks, so its own lane is allowed for, whatever its size.
 * Nobody slips in against a queue: both sides would then trickle through, far slower than in turns. */
static bool has_room(const pwk_claim *claim, const pwk_gate *gate)
{
    const uint32_t oncoming = 1 - hand_of(claim, gate);
    return claim->holders[oncoming] == 0 || (claim->longest_wait[oncoming] == 0 &&
                                             gate->width >= LANE * (claim->holders[0] + claim->holders[1]));
}

/* Looks at the eight cells round each gate, as others may have measured it a little differently. */
static bool may_enter(const pwk_crowd *crowd, uint32_t index)
{
    const pwk_agent *agent = &crowd->agents.items[index];
    const pwk_gate *gates = crowd->agents.items[index].gates;
    const float length = gates[agent->scout.gate_count - 1].distance - gates[0].distance;
    float our_claim =
        PWK_MAX(agent->scout.waited, PATIENCE + 1.5f * length / PWK_MAX(agent->config.max_speed, 1e-6f));
    float their_claim = 0;
    for (uint32_t i = 0; i < 8 * agent->scout.gate_count; i++) {
        const pwk_gate *gate = &gates[i / 8];
        const uint32_t found = is_passed(agent, gate) ? PWK_NONE
                                                      : pwk_table_find(&crowd->claim_of_cell,
                                                                       cell_at(crowd, gate->middle, i % 8));
        if (found == PWK_NONE) {
            continue;
        }
        const pwk_claim *claim = &crowd->claims.items[found];
        if (!has_room(claim, gate)) {
            return false;
        }
        const uint32_t hand = hand_of(claim, gate);
        const bool is_ours = claim->holders[hand] > claim->holders[1 - hand];
        our_claim = PWK_MAX(our_claim, claim->longest_wait[hand] + (is_ours ? HEAD_START : 0));
        their_claim = PWK_MAX(their_claim, claim->longest_wait[1 - hand]);
    }
    return their_claim <= our_claim;
}

static float distance_to_gate(const pwk_crowd *crowd, uint32_t index)
{
    return crowd->agents.items[index].gates[0].distance - crowd->agents.items[index].progress;
}

static pwk_status ask_for_turn(pwk_crowd *crowd, uint32_t index)
{
    pwk_agent *agent = &crowd->agents.items[index];
    pwk_scout *scout = &agent->scout;
    scout->must_wait = !may_enter(crowd, index);
    scout->has_turn =
        !scout->must_wait && distance_to_gate(crowd, index) <= (ASKING_DISTANCE - 1) * pwk_girth(agent);
    scout->waited = scout->has_turn ? 0 : scout->waited + (scout->must_wait ? crowd->seconds : 0);
    return scout->has_turn ? post(crowd, index) : PWK_OK;
}

pwk_status pwk_take_turns(pwk_crowd *crowd)
{
    pwk_table_clear(&crowd->claim_of_cell);
    crowd->claims.count = crowd->askers.count = 0;
    for (uint32_t index = 0; index < crowd->agents.count; index++) {
        if (!(crowd->bodies.items[index].flags & PWK_BODY_AT_GATE)) {
            continue;
        }
        pwk_agent *agent = &crowd->agents.items[index];
        /* One that is blocked must not hold up the other side too. */
        if (agent->state == PWK_AGENT_BLOCKED) {
            agent->scout.has_turn = false;
            agent->scout.waited = 0;
            continue;
        }
        PWK_TRY(agent->scout.has_turn || agent->scout.waited > 0 ? post(crowd, index) : PWK_OK);
        if (!agent->scout.has_turn) {
            /* Higher priorities first, then the nearest. */
            const uint32_t nearness = pwk_rank_of_float(PWK_MAX(distance_to_gate(crowd, index), 0)) >> 4;
            PWK_TRY(
                PWK_PUSH(crowd->arena, crowd->askers,
                         pwk_key((PWK_HIGHEST_PRIORITY - agent->config.priority) << 28 | nearness, index)));
        }
    }
    pwk_sort_keys(crowd->askers.items, crowd->askers.count);
    for (uint32_t i = 0; i < crowd->askers.count; i++) {
        PWK_TRY(ask_for_turn(crowd, pwk_key_index(crowd->askers.items[i])));
    }
    return PWK_OK;
}
