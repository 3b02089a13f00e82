/* Every query for wide agents, on seeded worlds of two storeys with links and filters. */
#include "tests/query/clearance/room.h"
#include "tests/support/counting.h"

#include <polywalk/corridor.h>

/* Grids of 3 have gaps that are exactly as wide as some of these. */
static void choose_agent(world *self, wide_agent *agent)
{
    const double clearances[] = {0.004, 0.1, 0.3, 0.5, 0.75, 1.06066, 1.5};
    const double clearance = random_below(&self->seed, 2)
                                 ? clearances[random_below(&self->seed, COUNT_OF(clearances))]
                                 : random_between(&self->seed, 0.05f, 1.4f);
    make_wide(agent, self->mesh, self->query, self->options.filter, clearance);
}

static bool find_room(world *self, const wide_agent *agent, pwk_location *place)
{
    const pwk_status status = pwk_find_random_point(self->query, &self->seed, &agent->filter, place);
    assert_true(status == PWK_OK || status == PWK_OFF_MESH);
    assert_true(status != PWK_OK || room_at(agent, *place) >= agent->clearance - 1e-3);
    return status == PWK_OK;
}

static pwk_status find_path(const wide_agent *agent, pwk_location start, pwk_location goal, pwk_path *path)
{
    const pwk_status status = pwk_find_path_between(agent->query, start, goal, &agent->options, path);
    assert_that(status == PWK_OK || status == PWK_PARTIAL, "the search gave: %s", pwk_status_name(status));
    return status;
}

/* ---- Paths ---- */

static void check_paths(world *self)
{
    for (uint32_t round = 0; round < 12; round++) {
        wide_agent agent;
        if (round == 8) {
            shuffle_costs(self);
        }
        choose_agent(self, &agent);
        const pwk_location start = random_place(self);
        const pwk_location goal = random_place(self);
        bool is_reachable;
        assert_ok(pwk_is_reachable(self->query, start, goal, &agent.filter, &is_reachable));
        pwk_vec3 ends[2];
        for (uint32_t way = 0; way < 2; way++) {
            pwk_path path;
            agent.options.mode = way ? PWK_PATH_FAST : PWK_PATH_SHORTEST;
            agent.options.follow_ground = agent.options.mark_area_changes = round % 3 == 1;
            agent.options.corner_padding = round % 4 == 3 ? 0.3f : 0;
            const pwk_status status = find_path(&agent, start, goal, &path);
            assert_true(status == PWK_OK ? is_reachable : !is_reachable);
            assert_near(plan_distance(path.points[0], start.point), 0, 1e-4);
            assert_true(assert_keeps_clear(&agent, &path) < path.point_count || plan_length(&path) == 0);
            ends[way] = last_point(&path);
        }
        assert_near(plan_distance(ends[0], ends[1]), 0, 0);
    }
}

static void paths_keep_their_distance_and_all_searches_agree(void **state)
{
    (void)state;
    for_each_world(60, check_paths);
}

/* Among those on its level, as snapping is not exact between levels. */
static double nearest_node(const world *self, const lattice *nodes, pwk_vec3 point)
{
    double least = HUGE_VAL;
    for (uint32_t i = 0; i < nodes->count; i++) {
        if (fabsf(nodes->nodes[i].point.y - point.y) < 0.5f) {
            least = fmin(least, snap_gap(self->mesh, nodes->nodes[i].point, point));
        }
    }
    return least;
}

/* What a lattice reaches with room to spare, a path must. What a path reaches, a lattice must with less. */
static void check_against_lattice(world *self)
{
    wide_agent agent, wider;
    pwk_location start;
    for (pwk_link_id link = {0}; (link = pwk_mesh_next_link(self->mesh, link)).value;) {
        assert_ok(pwk_mesh_enable_link(self->mesh, link, false));
    }
    const double clearance = random_between(&self->seed, 0.3f, 1.3f);
    make_wide(&agent, self->mesh, self->query, self->options.filter, clearance);
    make_wide(&wider, self->mesh, self->query, self->options.filter, clearance + LATTICE_PITCH);
    if (!find_room(self, &wider, &start)) {
        return;
    }
    const lattice sure = flood_lattice(&agent, start, clearance + 0.75 * LATTICE_PITCH);
    const lattice possible = flood_lattice(&agent, start, clearance - 0.75 * LATTICE_PITCH);
    for (uint32_t round = 0; round < 12; round++) {
        pwk_path path;
        const pwk_location goal = sure.nodes[random_below(&self->seed, sure.count)];
        assert_ok(find_path(&agent, start, goal, &path));
        assert_near(plan_distance(last_point(&path), goal.point), 0, 1e-4);

        const pwk_location anywhere = random_place(self);
        const pwk_status status = find_path(&agent, start, anywhere, &path);
        assert_true(nearest_node(self, &possible, last_point(&path)) <= LATTICE_PITCH);
        assert_true(status == PWK_OK || snap_gap(self->mesh, last_point(&path), anywhere.point) <=
                                            nearest_node(self, &sure, anywhere.point) + LATTICE_PITCH);
    }
    free(sure.nodes);
    free(possible.nodes);
}

static void paths_reach_what_a_fine_lattice_does(void **state)
{
    (void)state;
    for_each_world(12, check_against_lattice);
}

/* Returns the work. */
static uint32_t search_in_slices(const wide_agent *agent, pwk_query *query, const pwk_vec3 ends[2],
                                 uint32_t budget, pwk_path *path)
{
    const pwk_planner planner = pwk_query_planner(query);
    pwk_search_progress progress;
    pwk_location near;
    uint32_t work = 0;
    assert_ok(planner.begin_search(query, ends[0], ends[1], &agent->options));
    while (planner.continue_search(query, budget, &progress, path) == PWK_OUT_OF_BUDGET) {
        work += progress.work;
        (void)planner.locate(query, ends[1], &agent->options, &near);
    }
    return work + progress.work;
}

static void assert_same_points(const pwk_path *a, const pwk_path *b)
{
    assert_int_equal(a->point_count, b->point_count);
    assert_memory_equal(a->points, b->points, a->point_count * sizeof *a->points);
}

static void check_against_new_query(world *self)
{
    wide_agent agent;
    for (uint32_t round = 0; round < 12; round++) {
        if (round % 4 == 0) {
            choose_agent(self, &agent);
        }
        const pwk_vec3 ends[2] = {random_place(self).point, random_place(self).point};
        pwk_query *fresh;
        pwk_path used_path, fresh_path;
        assert_ok(pwk_query_create(self->mesh, NULL, &fresh, NULL));
        const uint32_t work = search_in_slices(&agent, fresh, ends, UINT32_MAX, &fresh_path);
        assert_true(pwk_find_path(self->query, ends[0], ends[1], &agent.options, &used_path) >= 0);
        assert_same_points(&used_path, &fresh_path);
        if (round % 4 == 3) {
            assert_int_equal(search_in_slices(&agent, self->query, ends, 3, &used_path), work);
            assert_same_points(&used_path, &fresh_path);
        }
        pwk_query_destroy(fresh);
    }
}

static void neither_earlier_queries_nor_slices_change_a_path_or_its_work(void **state)
{
    (void)state;
    for_each_world(24, check_against_new_query);
}

/* ---- Moving and looking ---- */

static pwk_vec3 point_near(world *self, pwk_vec3 point, float reach)
{
    point.x += random_between(&self->seed, -reach, reach);
    point.z += random_between(&self->seed, -reach, reach);
    return point;
}

static void check_rays_and_moves(world *self)
{
    wide_agent agent;
    choose_agent(self, &agent);
    pwk_location at = random_place(self);
    for (uint32_t round = 0; round < 60; round++) {
        at = round % 20 ? at : random_place(self);
        const pwk_vec3 target = point_near(self, at.point, round % 2 ? 4 : 0.3f);
        const double kept = fmin(room_at(&agent, at), agent.clearance);
        pwk_ray_hit hit;
        assert_ok(pwk_raycast(self->query, at, target, &agent.filter, &hit));
        assert_true(room_along(&agent, at, hit.end.point) >=
                    fmin(kept - 1e-3, agent.clearance - agent.slack));
        assert_true(hit.blocked ? room_at(&agent, hit.end) <= agent.clearance + 1e-3
                                : plan_distance(hit.end.point, target) < 1e-4);

        const pwk_location before = at;
        assert_ok(pwk_move_along_surface(self->query, at, target, &agent.filter, &at));
        assert_on_ground(self->query, at);
        assert_true(room_at(&agent, at) >= kept - 1e-3);
        assert_true(kept < 1e-3 ||
                    plan_distance(before.point, at.point) <= plan_distance(before.point, target) + 1e-3);
        assert_true(plan_distance(at.point, target) <= plan_distance(before.point, target) + 1e-3);
    }
}

static void rays_and_moves_never_come_nearer_than_they_may(void **state)
{
    (void)state;
    for_each_world(40, check_rays_and_moves);
}

static void check_nearest_points(world *self)
{
    wide_agent agent;
    choose_agent(self, &agent);
    for (uint32_t round = 0; round < 12; round++) {
        pwk_location place, nearest, again;
        assert_ok(pwk_find_nearest(self->query, random_place(self).point, &self->options, &place));
        const pwk_status status = pwk_find_nearest(self->query, place.point, &agent.options, &nearest);
        const double distance = status == PWK_OK ? plan_distance(nearest.point, place.point) : 2;
        if (status == PWK_OK) {
            assert_true(room_at(&agent, nearest) >= agent.clearance - 1e-3 && distance <= 2.001);
            assert_ok(pwk_find_nearest(self->query, nearest.point, &agent.options, &again));
            assert_near(plan_distance(again.point, nearest.point), 0, 1e-4);
        }
        for (uint32_t sample = 0; sample < 100; sample++) {
            pwk_ray_hit hit;
            assert_ok(pwk_raycast(self->query, place, point_near(self, place.point, (float)distance),
                                  &agent.baked, &hit));
            const double own = plan_distance(hit.end.point, place.point);
            assert_that(own >= distance - 1e-3 || room_at(&agent, hit.end) < agent.clearance ||
                            fabsf(hit.end.point.y - place.point.y) > 1,
                        "there is room for %g at %g, not only at %g", agent.clearance, own, distance);
        }
    }
}

static void no_point_with_room_is_nearer_than_the_nearest(void **state)
{
    (void)state;
    for_each_world(40, check_nearest_points);
}

/* Wherever a ray is stopped, a listed wall is. */
static void check_walls(world *self)
{
    wide_agent agent;
    pwk_location centre, inside;
    choose_agent(self, &agent);
    for (uint32_t round = 0; round < 4 && find_room(self, &agent, &centre); round++) {
        pwk_wall walls[512];
        pwk_wall_hit nearest;
        uint32_t count;
        assert_ok(pwk_find_walls(self->query, centre, 3, &agent.filter, walls, COUNT_OF(walls), &count));
        assert_ok(pwk_find_nearest_wall(self->query, centre, 3, &agent.filter, &nearest));
        if (count > 0) {
            assert_near(distance_to_segment(centre.point, walls[0].a, walls[0].b), nearest.distance,
                        agent.slack);
            assert_near(plan_distance(centre.point, nearest.point), nearest.distance, 1e-3);
        }
        for (uint32_t ray = 0; ray < 24; ray++) {
            pwk_ray_hit hit;
            assert_ok(
                pwk_raycast(self->query, centre, point_near(self, centre.point, 2), &agent.filter, &hit));
            double least = HUGE_VAL;
            for (uint32_t i = 0; i < count; i++) {
                least = fmin(least, distance_to_segment(hit.end.point, walls[i].a, walls[i].b));
            }
            assert_true(!hit.blocked || least <= 2 * agent.slack ||
                        fabs(room_at(&agent, hit.end) - agent.clearance) > 1e-3);
        }
        assert_ok(
            pwk_find_random_point_in_circle(self->query, &self->seed, centre, 2, &agent.filter, &inside));
        assert_true(room_at(&agent, inside) >= agent.clearance - 1e-3);
    }
}

static void walls_are_where_the_centre_meets_them(void **state)
{
    (void)state;
    for_each_world(40, check_walls);
}

/* ---- Corridors ---- */

static void follow_corridor(world *self, const wide_agent *agent, pwk_corridor *corridor, double length)
{
    for (uint32_t step = 0;; step++) {
        pwk_path ahead;
        pwk_location at;
        assert_ok(pwk_corridor_get_path(corridor, self->query, 2, &agent->options, &ahead));
        const double distance = plan_distance(ahead.points[0], ahead.points[1]);
        if (distance < 1e-3 && ahead.waypoints[1].kind == PWK_WAYPOINT_END) {
            return;
        }
        assert_true(step < 200 + 8 * length && !pwk_corridor_is_stale(corridor, &agent->filter));
        if (distance < 1e-3 && ahead.waypoints[1].kind == PWK_WAYPOINT_LINK_START) {
            assert_ok(pwk_corridor_cross_link(corridor, &at));
            continue;
        }
        const double kept = fmin(room_at(agent, location_on(&ahead, 0)), agent->clearance);
        const pwk_vec3 target = point_between(ahead.points[0], ahead.points[1], fmin(0.7 / distance, 1));
        assert_ok(pwk_corridor_move_start(corridor, self->query, target, &agent->filter, &at));
        assert_true(room_at(agent, at) >= kept - 1e-3);
    }
}

static void check_corridors(world *self)
{
    wide_agent agent;
    pwk_corridor *corridor;
    pwk_location start;
    make_wide(&agent, self->mesh, self->query, self->options.filter,
              random_between(&self->seed, 0.05f, 1.2f));
    assert_ok(pwk_corridor_create(self->mesh, NULL, &corridor, NULL));
    for (uint32_t round = 0; round < 3 && find_room(self, &agent, &start); round++) {
        pwk_path path;
        (void)find_path(&agent, start, random_place(self), &path);
        const double length = plan_length(&path);
        assert_ok(pwk_corridor_set_path(corridor, &path));
        assert_ok(pwk_corridor_get_path(corridor, self->query, UINT32_MAX, &agent.options, &path));
        assert_near(plan_length(&path), length, 0.01);
        assert_int_equal(assert_keeps_clear(&agent, &path), 0);
        follow_corridor(self, &agent, corridor, length);
    }
    pwk_corridor_destroy(corridor);
}

static void a_corridor_leads_a_wide_agent_to_its_goal(void **state)
{
    (void)state;
    for_each_world(32, check_corridors);
}

/* ---- Memory ---- */

static pwk_status ask_everything(world *self, pwk_query *query)
{
    pwk_status worst = PWK_OK;
    self->seed = 1;
    for (uint32_t round = 0; round < 8 && worst == PWK_OK; round++) {
        wide_agent agent;
        make_wide(&agent, self->mesh, query, self->options.filter, 0.3 + 0.3 * (round % 4));
        agent.options.mode = round < 4 ? PWK_PATH_SHORTEST : PWK_PATH_FAST;
        const pwk_location start = random_place(self);
        const pwk_vec3 goal = random_place(self).point;
        pwk_path path;
        pwk_location end;
        uint32_t count;
        const pwk_status statuses[] = {
            pwk_find_path(query, start.point, goal, &agent.options, &path),
            pwk_move_along_surface(query, start, goal, &agent.filter, &end),
            pwk_find_walls(query, start, 5, &agent.filter, NULL, 0, &count),
            pwk_find_polygons_within_cost(query, start, 20, &agent.filter, NULL, 0, &count)};
        for (size_t i = 0; i < COUNT_OF(statuses); i++) {
            worst = statuses[i] < worst ? statuses[i] : worst;
        }
    }
    return worst;
}

static void any_allocation_may_fail_and_none_is_made_once_warm(void **state)
{
    (void)state;
    world made;
    world_create(&made, 3);
    for (size_t refused = 2, calls = SIZE_MAX; refused <= calls; refused++) {
        counter memory = {.refused_call = refused};
        const pwk_allocator allocator = counting_allocator(&memory);
        pwk_query *query;
        if (pwk_query_create(made.mesh, &allocator, &query, NULL) == PWK_OK) {
            const pwk_status status = ask_everything(&made, query);
            assert_status(status, memory.calls >= refused ? PWK_ERROR_MEMORY : PWK_OK);
            memory.refused_call = 0;
            assert_ok(ask_everything(&made, query));
            assert_ok(ask_everything(&made, query));
            calls = memory.calls;
            assert_ok(ask_everything(&made, query));
            assert_int_equal(memory.calls, calls);
            pwk_query_destroy(query);
        }
        assert_int_equal(memory.live, 0);
    }
    world_destroy(&made);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        world_test(paths_keep_their_distance_and_all_searches_agree),
        world_test(paths_reach_what_a_fine_lattice_does),
        world_test(neither_earlier_queries_nor_slices_change_a_path_or_its_work),
        world_test(rays_and_moves_never_come_nearer_than_they_may),
        world_test(no_point_with_room_is_nearer_than_the_nearest),
        world_test(walls_are_where_the_centre_meets_them),
        world_test(a_corridor_leads_a_wide_agent_to_its_goal),
        cmocka_unit_test(any_allocation_may_fail_and_none_is_made_once_warm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
