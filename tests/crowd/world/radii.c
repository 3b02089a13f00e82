/* Agents that are wider than their mesh was baked for. */
#include "tests/crowd/support/snapshots.h"

#include <polywalk/editor.h>
#include <polywalk/spatial.h>

#define BAKED_RADIUS 0.4f

/* A wall along x = 0 with doors of 1.4 at z = 0, of 2.4 at z = 7 and of 4 at z = -11. */
static void prepare_three_doors(walk *test, double turn)
{
    walk_prepare(test, turn);
    add_floor(&test->level, -20, -16, 20, 16, 0);
    add_partition(test, 0, -16, -13);
    add_partition(test, 0, -9, -0.7f);
    add_partition(test, 0, 0.7f, 5.8f);
    add_partition(test, 0, 8.2f, 16);
}

static double room_of(const walk *test, const pwk_agent_info *info)
{
    pwk_location place;
    pwk_wall_hit hit;
    assert_ok(pwk_find_nearest(test->level.query, info->position, NULL, &place));
    assert_ok(pwk_find_nearest_wall(test->level.query, place, 5, NULL, &hit));
    return hit.distance + BAKED_RADIUS;
}

/* The position in the scene's own frame. */
static pwk_vec3 unturned(const walk *test, pwk_vec3 point)
{
    const pwk_vec3 x = scene_point(&test->level, 1, 0, 0), z = scene_point(&test->level, 0, 0, 1);
    return (pwk_vec3){point.x * x.x + point.z * x.z, point.y, point.x * z.x + point.z * z.z};
}

/* Notes where each agent last was in the wall's plane. */
static void walk_through_doors(walk *test, float limit, float crossings[MOST_AGENTS])
{
    for (long frame = 0; !have_all_arrived(test); frame++) {
        assert_that((float)frame * FRAME < limit, "%u of %u have arrived",
                    count_in_state(test, PWK_AGENT_ARRIVED), test->count);
        walk_for(test, FRAME);
        for (uint32_t i = 0; i < test->count; i++) {
            const pwk_agent_info info = agent_info(test, test->ids[i]);
            const pwk_vec3 at = unturned(test, info.position);
            assert_true(room_of(test, &info) >= info.config.radius - 0.005);
            crossings[i] = fabsf(at.x) < 0.2f ? at.z : crossings[i];
        }
    }
}

static void each_takes_the_nearest_door_that_it_fits_even_to_a_shared_goal(void **state)
{
    (void)state;
    const float radii[] = {0.3f, 0.5f, 0.9f, 1.5f}, doors[] = {0, 0, 7, -11};
    for (int round = 0; round < 3; round++) {
        walk test;
        float crossings[MOST_AGENTS] = {0};
        prepare_three_doors(&test, 37.0 * round);
        walk_begin(&test);
        for (size_t i = 0; i < COUNT_OF(radii); i++) {
            test.agent.radius = radii[i];
            add_walker(&test, -5 - 3.5 * (double)i, 0, 14, 0);
        }
        walk_through_doors(&test, 60, crossings);
        for (size_t i = 0; i < COUNT_OF(radii); i++) {
            assert_near(crossings[i], doors[i], 2);
        }
        walk_end(&test);
    }
}

/* The roofs beside the alley have room for it, and are nearer than the alley's mouth. */
static void one_that_is_added_in_too_narrow_an_alley_walks_out(void **state)
{
    (void)state;
    for (int round = 0; round < 12; round++) {
        walk test;
        walk_prepare(&test, 23.0 * round);
        add_floor(&test.level, -12, -10, 10, 10, 0);
        add_box(&test.level, 0, 0.6f, 10, 10, 0, 3);
        add_box(&test.level, 0, -10, 10, -0.6f, 0, 3);
        walk_begin(&test);
        test.agent.radius = 1;
        add_walker(&test, 2.5 + 0.5 * round, 0, -6, 3);
        assert_near(agent_info(&test, test.ids[0]).position.y, 0, 0.01);
        assert_all_arrive(&test, 20);
        walk_end(&test);
    }
}

static void begin_two_streams(walk *test, uint64_t seed, uint32_t plan_budget)
{
    prepare_three_doors(test, 23.0 * (double)seed);
    test->config.plan_budget = plan_budget;
    test->config.plan_budget_per_agent = 0;
    walk_begin(test);
    for (int i = 0; i < 32; i++) {
        const int side = i % 2 ? -1 : 1, rank = i / 16, file = i / 2 % 8;
        test->agent.radius = random_between(&seed, 0.3f, i % 3 ? 0.7f : 1.4f);
        add_walker(test, side * (5 + 3.5 * rank), 3.5 * file - 12, -side * (17 - 4 * rank), 12 - 3.5 * file);
    }
}

static void mixed_sizes_pass_both_ways_without_locking_up(void **state)
{
    (void)state;
    for (uint64_t round = 0; round < 6; round++) {
        walk test;
        float crossings[MOST_AGENTS] = {0};
        begin_two_streams(&test, round, 2000);
        walk_through_doors(&test, 150, crossings);
        walk_end(&test);
    }
}

/* The copy's query has found no gaps yet, and a search is under way. */
static void a_restored_crowd_of_mixed_sizes_goes_on_bit_for_bit(void **state)
{
    (void)state;
    walk test;
    begin_two_streams(&test, 1, 40);
    walk_for(&test, 3 * FRAME);
    assert_true(count_in_state(&test, PWK_AGENT_PLANNING) > 0);
    const snapshot saved = take_snapshot(test.crowd);
    pwk_query *query;
    pwk_crowd *copy;
    assert_ok(pwk_query_create(test.level.mesh, NULL, &query, NULL));
    const pwk_planner planner = pwk_query_planner(query);
    test.config.planners = &planner;
    assert_ok(pwk_crowd_restore(&test.config, saved.data, saved.size, &copy, NULL));
    for (int frame = 0; frame < 300; frame++) {
        walk_for(&test, FRAME);
        assert_ok(pwk_crowd_step(copy, FRAME, NULL));
    }
    assert_true(are_identical(test.crowd, copy));
    free(saved.data);
    pwk_crowd_destroy(copy);
    pwk_query_destroy(query);
    walk_end(&test);
}

static void one_that_fits_no_door_stays_on_its_side(void **state)
{
    (void)state;
    walk test;
    prepare_three_doors(&test, 0);
    walk_begin(&test);
    test.agent.radius = 2.2f;
    const pwk_agent_id agent = add_walker(&test, -10, 0, 10, 0);
    walk_for(&test, 15);
    assert_int_equal(agent_info(&test, agent).state, PWK_AGENT_UNREACHABLE);
    assert_near(agent_info(&test, agent).position.x, -2.3, 0.2);
    assert_ok(pwk_crowd_set_velocity(test.crowd, agent, (pwk_vec3){2, 0, 0}));
    walk_for(&test, 10);
    assert_near(agent_info(&test, agent).position.x, -2.3, 0.2);
    walk_end(&test);
}

static void one_that_grows_in_a_door_walks_out_and_takes_another(void **state)
{
    (void)state;
    walk test;
    prepare_three_doors(&test, 0);
    walk_begin(&test);
    const pwk_agent_id agent = add_walker(&test, -0.1, 0.1, 6, 0);
    walk_for(&test, FRAME);
    test.agent.radius = 1;
    assert_ok(pwk_crowd_configure_agent(test.crowd, agent, &test.agent, NULL));
    assert_all_arrive(&test, 30);
    assert_near(agent_info(&test, agent).position.x, 6, 0.3);
    walk_end(&test);
}

static void a_crate_in_its_door_sends_a_wide_agent_to_the_next(void **state)
{
    (void)state;
    walk test;
    float crossings[MOST_AGENTS] = {0};
    prepare_three_doors(&test, 0);
    walk_begin(&test);
    test.agent.radius = 0.9f;
    add_walker(&test, -15, 7, 15, 7);
    walk_for(&test, 1);

    const pwk_carver crate = pwk_carver_box((pwk_vec3){1, 1, 1});
    pwk_editor *editor;
    pwk_changed_tiles changed;
    assert_ok(pwk_editor_create(&test.level.level, &test.level.config, NULL, &editor, NULL));
    assert_ok(pwk_editor_add_carver(editor, &crate, pwk_pose_at((pwk_vec3){0, 0, 7.7f}), NULL, NULL));
    assert_ok(pwk_editor_update(editor, UINT32_MAX, &changed, NULL));
    assert_ok(pwk_mesh_swap_tiles(test.level.mesh, changed.tiles, changed.count, NULL));
    walk_through_doors(&test, 60, crossings);
    assert_near(crossings[0], -11, 2);
    pwk_editor_destroy(editor);
    walk_end(&test);
}

static void a_wide_agent_takes_a_link_from_the_edge(void **state)
{
    (void)state;
    walk test;
    walk_prepare(&test, 0);
    add_floor(&test.level, -10, -5, -1, 5, 0);
    add_floor(&test.level, 1, -5, 10, 5, 0);
    walk_begin(&test);
    pwk_link link = pwk_link_default((pwk_vec3){-1.4f, 0, 3}, (pwk_vec3){1.4f, 0, 3});
    link.user_id = 1;
    assert_ok(pwk_mesh_add_link(test.level.mesh, &link, NULL, NULL));
    test.agent.radius = 1.5f;
    const pwk_agent_id agent = add_walker(&test, -7, 0, 7, 0);
    seconds_to_arrive(&test, 20);
    assert_near(agent_info(&test, agent).position.x, 7, 0.4);
    walk_end(&test);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_takes_the_nearest_door_that_it_fits_even_to_a_shared_goal),
        cmocka_unit_test(one_that_is_added_in_too_narrow_an_alley_walks_out),
        cmocka_unit_test(mixed_sizes_pass_both_ways_without_locking_up),
        cmocka_unit_test(a_restored_crowd_of_mixed_sizes_goes_on_bit_for_bit),
        cmocka_unit_test(one_that_fits_no_door_stays_on_its_side),
        cmocka_unit_test(one_that_grows_in_a_door_walks_out_and_takes_another),
        cmocka_unit_test(a_crate_in_its_door_sends_a_wide_agent_to_the_next),
        cmocka_unit_test(a_wide_agent_takes_a_link_from_the_edge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
