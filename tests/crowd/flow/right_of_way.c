/* Agents that are in each other's way get through: in the open, at chokepoints, and past those at rest. */
#include "tests/crowd/walk.h"

#include <polywalk/spatial.h>

static void a_ring_swaps_sides_without_a_mesh(void **state)
{
    (void)state;
    const int counts[] = {2, 6, 48};
    for (size_t round = 0; round < COUNT_OF(counts); round++) {
        walk test;
        walk_prepare(&test, 0);
        walk_begin(&test);
        for (int i = 0; i < counts[round]; i++) {
            const double angle = 2 * PI * i / counts[round];
            add_walker(&test, 12 * cos(angle), 12 * sin(angle), -12 * cos(angle), -12 * sin(angle));
        }
        assert_all_arrive(&test, 45);
        walk_end(&test);
    }
}

static void opposing_crowds_take_turns(void **state)
{
    (void)state;
    const struct {
        float length, width, limit;
        int ranks, files;
    } cases[] = {{0.4f, 1.8f, 90, 4, 6}, {20, 2.8f, 100, 4, 6}, {8, 1.3f, 70, 2, 4}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        walk test;
        walk_prepare(&test, 31.0 * (double)i);
        add_two_rooms(&test, cases[i].length, cases[i].width);
        walk_begin(&test);
        add_block(&test, -1, cases[i].length / 2, cases[i].ranks, cases[i].files);
        add_block(&test, 1, cases[i].length / 2, cases[i].ranks, cases[i].files);
        assert_all_arrive(&test, cases[i].limit);
        walk_end(&test);
    }
}

/* Two can just pass in it. Trickling both ways, or taking turns in small batches, takes three times as long.
 */
static void two_queues_at_a_hallway_go_through_one_after_the_other(void **state)
{
    (void)state;
    for (int length = 29; length <= 31; length += 2) {
        walk test;
        walk_prepare(&test, 0);
        add_two_rooms(&test, (float)length, 3);
        walk_begin(&test);
        add_block(&test, -1, length / 2.0, 5, 8);
        add_block(&test, 1, length / 2.0, 5, 8);
        assert_all_arrive(&test, 120);
        walk_end(&test);
    }
}

static void one_waits_outside_while_the_other_comes_through(void **state)
{
    (void)state;
    walk test;
    walk_prepare(&test, 0);
    add_two_rooms(&test, 10, 1.3f);
    walk_begin(&test);
    add_walker(&test, -6, 0, 15, 0);
    const pwk_agent_id later = add_walker(&test, 10, 0, -15, 0);
    walk_for(&test, 6);
    const pwk_agent_info waiting = agent_info(&test, later);
    assert_int_equal(waiting.state, PWK_AGENT_WAITING);
    assert_true(waiting.position.x > 6 && fabsf(waiting.position.z) > 0.8f);
    assert_all_arrive(&test, 30);
    walk_end(&test);
}

static void two_who_start_inside_a_single_file_sort_it_out(void **state)
{
    (void)state;
    walk test;
    walk_prepare(&test, 0);
    add_two_rooms(&test, 12, 1.3f);
    walk_begin(&test);
    add_walker(&test, -2, 0, 15, 0);
    add_walker(&test, 2, 0, -15, 0);
    assert_all_arrive(&test, 50);
    walk_end(&test);
}

static void idlers_step_aside_and_return(void **state)
{
    (void)state;
    walk test;
    walk_prepare(&test, 0);
    add_two_rooms(&test, 6, 1.3f);
    walk_begin(&test);
    const pwk_agent_id idler = add_idler(&test, 0, 0);
    add_walker(&test, -8, 0, 12, 0);
    assert_all_arrive(&test, 30);
    walk_for(&test, 12);
    assert_near(plan_distance(agent_info(&test, idler).position, (pwk_vec3){0, 0, 0}), 0, 0.15);
    walk_end(&test);
}

static void a_mover_goes_round_those_who_stand_firm(void **state)
{
    (void)state;
    walk test;
    walk_prepare(&test, 0);
    walk_begin(&test);
    add_walker(&test, -6, 0, 6, 0);
    test.agent.stands_firm = true;
    for (int i = -2; i <= 2; i++) {
        add_idler(&test, 0, 0.85 * i);
    }
    assert_all_arrive(&test, 30);
    assert_near(plan_distance(agent_info(&test, test.ids[3]).position, (pwk_vec3){0, 0, 0}), 0, 0);
    walk_end(&test);
}

static void one_who_stands_firm_in_a_passage_blocks_it_until_removed(void **state)
{
    (void)state;
    walk test;
    walk_prepare(&test, 0);
    add_two_rooms(&test, 6, 1.3f);
    walk_begin(&test);
    const pwk_agent_id mover = add_walker(&test, -8, 0, 8, 0);
    test.agent.stands_firm = true;
    const pwk_agent_id guard = add_idler(&test, 0, 0);
    walk_for(&test, 25);
    assert_int_equal(agent_info(&test, mover).state, PWK_AGENT_BLOCKED);
    assert_ok(pwk_crowd_remove_agent(test.crowd, guard));
    test.count--;
    assert_all_arrive(&test, 25);
    walk_end(&test);
}

static void pacing_along_an_obstacle_ends_in_blocked(void **state)
{
    (void)state;
    const pwk_vec3 barrier[] = {{-1, 0, -11}, {-1, 0, 11}, {1, 0, 11}, {1, 0, -11}};
    walk test;
    walk_prepare(&test, 0);
    add_floor(&test.level, -10, -10, 10, 10, 0);
    walk_begin(&test);
    assert_ok(pwk_crowd_add_obstacle(test.crowd, &(pwk_obstacle){barrier, 4, 0, 2}, NULL, NULL));
    const pwk_agent_id mover = add_walker(&test, -6, 0, 6, 0);
    walk_for(&test, 30);
    assert_int_equal(agent_info(&test, mover).state, PWK_AGENT_BLOCKED);
    walk_end(&test);
}

static void a_group_settles_round_one_goal(void **state)
{
    (void)state;
    walk test;
    walk_prepare(&test, 0);
    walk_begin(&test);
    for (int i = 0; i < 49; i++) {
        add_walker(&test, 8 + 1.2 * (i % 7), 1.2 * floor(i / 7.0), 0, 0);
    }
    assert_all_arrive(&test, 40);
    walk_for(&test, 8);
    for (uint32_t i = 0; i < test.count; i++) {
        const pwk_agent_info info = agent_info(&test, test.ids[i]);
        assert_near(plan_distance(info.position, (pwk_vec3){0, 0, 0}), 0, 6);
        assert_near(plan_distance(info.velocity, (pwk_vec3){0, 0, 0}), 0, 0);
    }
    walk_end(&test);
}

/* By area, as the many small polygons of a nook would get more agents than can move in it. */
static pwk_vec3 random_point(const walk *test, uint64_t *seed)
{
    pwk_location found;
    assert_ok(pwk_find_random_point(test->level.query, seed, NULL, &found));
    return found.point;
}

static void mixed_agents_with_random_goals_arrive_in_a_building(void **state)
{
    (void)state;
    for (uint64_t round = 0; round < 3; round++) {
        uint64_t seed = round;
        const pwk_vec3 ground = {35, 0, 39};
        walk test;
        walk_prepare(&test, 0);
        test.level.config.seeds = &ground;
        test.level.config.seed_count = 1;
        add_random_building(&test.level, round);
        walk_begin(&test);
        for (; test.count < 80; test.count++) {
            test.agent.radius = random_between(&seed, 0.25f, 0.4f);
            test.agent.max_speed = random_between(&seed, 1, 2.5f);
            assert_ok(pwk_crowd_add_agent(test.crowd, random_point(&test, &seed), &test.agent,
                                          &test.ids[test.count], NULL));
        }
        walk_for(&test, 3);
        test.overlap = 0;
        for (uint32_t i = 0; i < test.count; i++) {
            assert_ok(pwk_crowd_set_goal(test.crowd, test.ids[i], random_point(&test, &seed)));
        }
        assert_all_arrive(&test, 240);
        walk_end(&test);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ring_swaps_sides_without_a_mesh),
        cmocka_unit_test(opposing_crowds_take_turns),
        cmocka_unit_test(two_queues_at_a_hallway_go_through_one_after_the_other),
        cmocka_unit_test(one_waits_outside_while_the_other_comes_through),
        cmocka_unit_test(two_who_start_inside_a_single_file_sort_it_out),
        cmocka_unit_test(idlers_step_aside_and_return),
        cmocka_unit_test(a_mover_goes_round_those_who_stand_firm),
        cmocka_unit_test(one_who_stands_firm_in_a_passage_blocks_it_until_removed),
        cmocka_unit_test(pacing_along_an_obstacle_ends_in_blocked),
        cmocka_unit_test(a_group_settles_round_one_goal),
        cmocka_unit_test(mixed_agents_with_random_goals_arrive_in_a_building),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
