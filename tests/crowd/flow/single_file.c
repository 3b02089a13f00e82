/* Agents whose goals lie in passages where they cannot pass each other. */
#include "tests/crowd/walk.h"
#include "tests/support/world.h"

/* Two rooms, joined by a passage that is 24 long and leaves `room` for agents' centres. */
static void prepare_passage(walk *test, double turn, float room)
{
    walk_prepare(test, turn);
    add_floor(&test->level, -24, -6, -12, 6, 0);
    add_floor(&test->level, -12, -room / 2 - 0.4f, 12, room / 2 + 0.4f, 0);
    add_floor(&test->level, 12, -6, 24, 6, 0);
}

/* Two walks through the passage, and a file of twelve into it, take about 60 s. Swapping them one by one
 * takes minutes. */
static void twelve_from_both_ends_fill_a_passage_in_any_order(void **state)
{
    (void)state;
    for (uint64_t round = 0, seed = 5; round < 6; round++) {
        walk test;
        prepare_passage(&test, 31.0 * (double)round, 0.5f);
        walk_begin(&test);
        int order[12] = {0};
        for (int i = 1; i < 12; i++) {
            const int other = (int)random_below(&seed, (uint32_t)i + 1);
            order[i] = order[other];
            order[other] = i;
        }
        for (int i = 0; i < 12; i++) {
            add_walker(&test, (i % 2 ? -1 : 1) * (17 + 1.5 * (i % 4 > 1)), 2 * floor(i / 4.0) - 2,
                       1.8 * order[i] - 10, 0);
        }
        assert_all_arrive(&test, 120);
        walk_end(&test);
    }
}

/* Each has to pass the goal of the next, and no two have to pass each other's. */
static void three_at_a_junction_do_not_wait_for_each_other(void **state)
{
    (void)state;
    for (int round = 0; round < 4; round++) {
        walk test;
        prepare_passage(&test, 80.0 * round, 0.5f);
        add_floor(&test.level, -0.65f, 0, 0.65f, 12, 0);
        add_floor(&test.level, -6, 12, 6, 24, 0);
        walk_begin(&test);
        add_walker(&test, -15, 0, 6, 0);
        add_walker(&test, 15, 0, 0, 6);
        add_walker(&test, 0, 15, -6, 0);
        assert_all_arrive(&test, 90);
        walk_end(&test);
    }
}

static void one_gets_to_its_goal_in_a_passage_that_is_never_empty(void **state)
{
    (void)state;
    walk test;
    prepare_passage(&test, 0, 0.5f);
    walk_begin(&test);
    add_walker(&test, -18, 0, 20, 0);
    const pwk_agent_id guard = add_walker(&test, -15, 3, -6, 0);
    bool has_arrived = false;
    for (int tick = 0; tick < 4 * 60 && !has_arrived; tick++) {
        if (tick % 40 == 39) {
            add_walker(&test, -23, 0, 14 + tick / 40.0, 4);
        }
        walk_for(&test, 0.25f);
        has_arrived = agent_info(&test, guard).state == PWK_AGENT_ARRIVED;
    }
    assert_true(has_arrived);
    walk_end(&test);
}

/* Where two only just fit abreast, or only just do not, they wedge each other. */
static void agents_change_order_in_a_pocket_of_any_width(void **state)
{
    (void)state;
    for (int round = 0; round < 24; round++) {
        walk test;
        prepare_passage(&test, round % 2 * 17.0, 0.2f);
        test.level.config.cell_size = 0.05f;
        add_floor(&test.level, 2, 0, 7, 0.9f + 0.05f * floorf((float)round / 4), 0);
        walk_begin(&test);
        add_walker(&test, 3, 0.3, 5.5, 0);
        add_walker(&test, 4.5, 0, 3.5, 0.3);
        add_walker(&test, 6, 0.3, round % 4 > 1 ? -16 : 0, 0);
        assert_all_arrive(&test, 120);
        walk_end(&test);
    }
}

static void one_that_is_put_behind_a_thin_wall_from_its_goal_walks_round(void **state)
{
    (void)state;
    walk test;
    walk_prepare(&test, 0);
    add_floor(&test.level, -6, -6, 6, 6, 0);
    add_box(&test.level, -0.05f, -2, 0.05f, 2, 0, 1.5f);
    walk_begin(&test);
    const pwk_agent_id agent = add_walker(&test, 3, 0, 0.6, 0);
    assert_all_arrive(&test, 5);
    static const pwk_vec3 nudges[] = {{0, 0, 3}, {-1.2f, 0, 0}, {0, 0, -3}};
    for (size_t i = 0; i < COUNT_OF(nudges); i++) {
        assert_ok(pwk_crowd_nudge(test.crowd, agent, nudges[i]));
    }
    assert_near(agent_info(&test, agent).position.x, -0.6, 0.11);
    step_for(&test, 15);
    assert_near(plan_distance(agent_info(&test, agent).position, (pwk_vec3){0.6f, 0, 0}), 0, 0.11);
    assert_true(have_all_arrived(&test));
    walk_end(&test);
}

/* An imported mesh may have walls of next to no thickness, with the goal just behind one. */
static void a_lone_agent_rounds_the_end_of_a_wall_however_thin(void **state)
{
    (void)state;
    uint64_t seed = 3;
    for (int round = 0; round < 200; round++) {
        const float thickness = random_between(&seed, 0.01f, 0.2f), width = random_between(&seed, 0.3f, 3);
        const float length = round % 2 ? 0.2f : 2;
        const float ground[][5] = {{-width, 0, 0, length, 0},
                                   {thickness, 0, width, length, 0},
                                   {-width, -random_between(&seed, 0.3f, 3), width, 0, 0}};
        walk test = {.level = import_rectangles(ground, 3),
                     .config = pwk_crowd_config_default(),
                     .agent = pwk_agent_config_default()};
        test.planner = pwk_query_planner(test.level.query);
        test.planner.baked_radius = NULL; /* So that the centre may go up to the walls. */
        test.config.planners = &test.planner;
        test.config.planner_count = 1;
        walk_begin(&test);
        const float start = random_between(&seed, 0, length), goal = random_between(&seed, 0, length);
        add_walker(&test, -0.01, start, thickness + 0.05, goal);
        seconds_to_arrive(&test, 2 + (start + goal + thickness) / test.agent.max_speed);
        walk_end(&test);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(twelve_from_both_ends_fill_a_passage_in_any_order),
        cmocka_unit_test(three_at_a_junction_do_not_wait_for_each_other),
        cmocka_unit_test(one_gets_to_its_goal_in_a_passage_that_is_never_empty),
        cmocka_unit_test(agents_change_order_in_a_pocket_of_any_width),
        cmocka_unit_test(one_that_is_put_behind_a_thin_wall_from_its_goal_walks_round),
        cmocka_unit_test(a_lone_agent_rounds_the_end_of_a_wall_however_thin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
