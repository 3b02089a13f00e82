#include "query/src/guide.h"

#include "query/src/tables/tables.h"

/* Widths of a cluster. A shorter trip is found as quickly without the hierarchy. */
#define SHORTEST_TRIP 4

/* Widths of a cluster. Each leg has to end at an entrance, which costs the less the longer it is. */
#define LEG_LENGTH 1

/* The plan trusts its estimate this much more than it should, and never looks at an entrance twice. */
#define EAGERNESS 1.04

/* A leg that comes out dearer than this, against the plan, has met ground that the filter forbids, and the
 * plan may be a poor one. The fast search overstates costs by a good part of it. */
#define MOST_DETOUR 1.3

static double cluster_width(const pwk_mesh *mesh)
{
    return (double)pwk_tiles_across_cluster(mesh) * mesh->info.settings.tile_size;
}

bool pwk_guide_suits(const pwk_access *access, pwk_spot start, pwk_spot goal)
{
    const pwk_hierarchy *hierarchy = &access->mesh->hierarchy;
    return hierarchy->outdated_count == 0 && hierarchy->overfull_count == 0 && access->is_uniform &&
           pwk_distance(start.at, goal.at) > SHORTEST_TRIP * cluster_width(access->mesh);
}

/* ---- Planning: A* over the entrances ---- */

static pwk_status reset_milestones(pwk_guide *guide)
{
    const uint32_t needed = guide->search->mesh->hierarchy.number_count;
    if (++guide->stamp == 0) {
        guide->stamp = 1;
        guide->milestones.count = 0;
    }
    while (guide->milestones.count < needed) {
        PWK_TRY(PWK_PUSH(guide->search->arena, guide->milestones, (pwk_milestone){0}));
    }
    return pwk_ranking_reset(&guide->open, guide->milestones.capacity, guide->search->arena);
}

pwk_status pwk_guide_begin(pwk_guide *guide, pwk_search *search, const pwk_access *access, pwk_spot start,
                           pwk_spot goal)
{
    guide->search = search;
    guide->spread.mesh = search->mesh;
    guide->spread.arena = search->arena;
    guide->phase = PWK_GUIDE_ROUND_GOAL;
    guide->start = start;
    guide->goal = goal;
    guide->goal_cluster = pwk_cluster_of(search->mesh, goal.polygon);
    guide->last_costs.count = guide->ahead.count = guide->crossings.count = 0;
    guide->best_cost = INFINITY;
    guide->cost_ahead = 0;
    guide->is_on_last_leg = false;
    PWK_TRY(reset_milestones(guide));
    /* For its bounds on the way that is left. */
    PWK_TRY(pwk_search_begin(search, access, PWK_BY_PORTALS, goal));
    return pwk_spread_begin(&guide->spread, goal);
}

static const pwk_cluster *cluster_of_spread(const pwk_guide *guide)
{
    return &guide->search->mesh->hierarchy.clusters.items[guide->spread.cluster];
}

static inline bool is_beaten(const pwk_guide *guide, const pwk_entrance *exit, float cost)
{
    const pwk_milestone *known = &guide->milestones.items[exit->far_number];
    return (known->stamp == guide->stamp) & (known->cost <= cost);
}

static void leave_by(pwk_guide *guide, const pwk_entrance *exit, float cost, uint32_t parent)
{
    const pwk_search *search = guide->search;
    const pwk_crossing crossing = {exit->via, 0};
    pwk_point at = exit->at;
    if (pwk_is_link(crossing)) {
        const uint32_t end = pwk_entry_end(crossing);
        cost += (float)PWK_MIN(pwk_link_cost(&search->access, end / 2) / search->access.least_cost, 1e30);
        at = pwk_link_end(search->mesh, end ^ 1)->at;
        if (!pwk_allows_link(&search->access, end) || is_beaten(guide, exit, cost)) {
            return;
        }
    }
    pwk_milestone *known = &guide->milestones.items[exit->far_number];
    const bool is_new = known->stamp != guide->stamp;
    if (!is_new && pwk_is_taken(&guide->open, exit->far_number)) {
        return;
    }
    *known = (pwk_milestone){cost, guide->stamp, parent, exit->far_cluster, exit->far_entrance};
    const float total = cost + (float)(EAGERNESS * pwk_straight_bound(search, at));
    pwk_rank(&guide->open, pwk_key(pwk_rank_of_float(total), exit->far_number), is_new);
}

static void expand(pwk_guide *guide, uint32_t number)
{
    const pwk_milestone here = guide->milestones.items[number];
    const pwk_cluster *cluster = &guide->search->mesh->hierarchy.clusters.items[here.cluster];
    const float *costs = cluster->costs + here.entrance * cluster->entrance_count;
    if (here.cluster == guide->goal_cluster &&
        here.cost + guide->last_costs.items[here.entrance] < guide->best_cost) {
        guide->best_cost = here.cost + guide->last_costs.items[here.entrance];
        guide->best_last = number;
    }
    for (uint32_t i = 0; i < cluster->entrance_count; i++) {
        const pwk_entrance *exit = &cluster->entrances[i];
        if (!is_beaten(guide, exit, here.cost + costs[i]) & (costs[i] < INFINITY)) {
            leave_by(guide, exit, here.cost + costs[i], number);
        }
    }
}

static pwk_status plan(pwk_guide *guide, uint32_t *budget)
{
    while (guide->open.count > 0 && pwk_key_rank(guide->open.keys[0]) < pwk_rank_of_float(guide->best_cost)) {
        PWK_TRY(pwk_spend(budget));
        expand(guide, pwk_take_first(&guide->open));
    }
    if (guide->best_cost == INFINITY) {
        return PWK_PARTIAL;
    }
    for (uint32_t index = guide->best_last; index != PWK_NONE;
         index = guide->milestones.items[index].parent) {
        PWK_TRY(PWK_PUSH(guide->search->arena, guide->ahead, index));
    }
    return PWK_OK;
}

static pwk_status connect_goal(pwk_guide *guide, uint32_t *budget)
{
    PWK_TRY(pwk_spread_run(&guide->spread, budget));
    const pwk_cluster *cluster = cluster_of_spread(guide);
    for (uint32_t i = 0; i < cluster->entrance_count; i++) {
        const pwk_entrance *entrance = &cluster->entrances[i];
        PWK_TRY(PWK_PUSH(guide->search->arena, guide->last_costs,
                         (float)pwk_spread_cost(&guide->spread, entrance->polygon, entrance->at)));
    }
    return pwk_spread_begin(&guide->spread, guide->start);
}

static pwk_status connect_start(pwk_guide *guide, uint32_t *budget)
{
    PWK_TRY(pwk_spread_run(&guide->spread, budget));
    const pwk_cluster *cluster = cluster_of_spread(guide);
    for (uint32_t i = 0; i < cluster->entrance_count; i++) {
        const pwk_entrance *entrance = &cluster->entrances[i];
        const float cost = (float)pwk_spread_cost(&guide->spread, entrance->polygon, entrance->at);
        if (cost < INFINITY && !is_beaten(guide, entrance, cost)) {
            leave_by(guide, entrance, cost, PWK_NONE);
        }
    }
    return PWK_OK;
}

/* ---- Following the plan, leg by leg ---- */

/* The first milestone that is far enough on and allowed, unless the goal comes soon after. */
static pwk_spot choose_leg_end(pwk_guide *guide)
{
    const pwk_search *search = guide->search;
    const float length = (float)(LEG_LENGTH * cluster_width(search->mesh));
    while (guide->ahead.count > 0) {
        const pwk_milestone *next = &guide->milestones.items[guide->ahead.items[--guide->ahead.count]];
        const pwk_entrance *entrance =
            &search->mesh->hierarchy.clusters.items[next->cluster].entrances[next->entrance];
        if (next->cost >= guide->cost_behind + length && guide->best_cost >= next->cost + length / 2 &&
            pwk_allows(&search->access, entrance->polygon)) {
            guide->cost_ahead = next->cost;
            return (pwk_spot){entrance->at, 0, entrance->polygon};
        }
    }
    guide->cost_ahead = guide->best_cost;
    guide->is_on_last_leg = true;
    return guide->goal;
}

static pwk_status begin_leg(pwk_guide *guide, pwk_spot start)
{
    pwk_search *search = guide->search;
    const pwk_access access = search->access;
    guide->cost_behind = guide->cost_ahead;
    PWK_TRY(pwk_search_begin(search, &access, PWK_BY_PORTALS, choose_leg_end(guide)));
    if (access.restricts) {
        search->best_cost = MOST_DETOUR * (double)(guide->cost_ahead - guide->cost_behind);
    }
    return pwk_search_start(search, start);
}

/* A leg that sets out back the way that the last one came undoes that much of it. */
static pwk_status append_leg(pwk_guide *guide)
{
    const pwk_search *search = guide->search;
    pwk_crossings *all = &guide->crossings;
    uint32_t kept = all->count;
    uint32_t next = all->count;
    PWK_TRY(pwk_follow_trail(&search->trail, search->best_step, search->arena, all));
    while (kept > 0 && next < all->count && !pwk_is_link(all->items[next]) &&
           search->mesh->sides.items[all->items[next].via].twin == all->items[kept - 1].via) {
        kept--;
        next++;
    }
    while (next < all->count) {
        all->items[kept++] = all->items[next++];
    }
    all->count = kept;
    return PWK_OK;
}

static pwk_status follow(pwk_guide *guide, uint32_t *budget)
{
    pwk_search *search = guide->search;
    for (;;) {
        PWK_TRY(pwk_search_run(search, budget));
        if (search->best_step == PWK_NONE) {
            return PWK_PARTIAL;
        }
        PWK_TRY(append_leg(guide));
        if (guide->is_on_last_leg) {
            return PWK_OK;
        }
        PWK_TRY(begin_leg(guide, search->goal));
    }
}

pwk_status pwk_guide_run(pwk_guide *guide, uint32_t *budget)
{
    if (guide->phase == PWK_GUIDE_ROUND_GOAL) {
        PWK_TRY(connect_goal(guide, budget));
        guide->phase = PWK_GUIDE_ROUND_START;
    }
    if (guide->phase == PWK_GUIDE_ROUND_START) {
        PWK_TRY(connect_start(guide, budget));
        guide->phase = PWK_GUIDE_PLANNING;
    }
    if (guide->phase == PWK_GUIDE_PLANNING) {
        PWK_TRY(plan(guide, budget));
        PWK_TRY(begin_leg(guide, guide->start));
        guide->phase = PWK_GUIDE_FOLLOWING;
    }
    return follow(guide, budget);
}

double pwk_guide_progress(const pwk_guide *guide)
{
    return guide->phase == PWK_GUIDE_FOLLOWING && guide->best_cost > 0
               ? (double)(guide->cost_behind / guide->best_cost)
               : 0;
}
