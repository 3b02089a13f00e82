/* Orders, states, links, obstacles, stages and bad input. */
#include "tests/crowd/walk.h"

static void begin_on_floors(walk *test)
{
    walk_prepare(test, 0);
    add_floor(&test->level, -10, -10, 10, 10, 0);
    add_floor(&test->level, -10, -10, 10, 10, 3);
    add_floor(&test->level, 14, -10, 24, 10, 0);
    walk_begin(test);
}

static void an_agent_speeds_up_arrives_and_says_so(void **state)
{
    (void)state;
    walk test;
    uint32_t count;
    begin_on_floors(&test);
    test.agent.max_acceleration = 1.5f;
    const pwk_agent_id agent = add_walker(&test, 0, -6, 0, 6);
    walk_for(&test, FRAME);
    const pwk_crowd_event *events = pwk_crowd_get_events(test.crowd, &count);
    assert_true(count == 1 && events->agent.value == agent.value && events->from == PWK_AGENT_IDLE &&
                events->to == PWK_AGENT_MOVING);
    walk_for(&test, 0.5f - FRAME);
    assert_near(agent_info(&test, agent).velocity.z, 0.75, 0.01);
    assert_near(agent_info(&test, agent).distance_left, 11.8, 0.06);
    assert_all_arrive(&test, 10);
    events = pwk_crowd_get_events(test.crowd, &count);
    assert_true(count == 1 && events->to == PWK_AGENT_ARRIVED);
    walk_for(&test, 3);
    assert_near(plan_distance(agent_info(&test, agent).position, (pwk_vec3){0, 0, 6}), 0, 0.2);
    walk_end(&test);
}

static void the_longest_step_takes_an_agent_to_its_goal(void **state)
{
    (void)state;
    walk test;
    begin_on_floors(&test);
    const pwk_agent_id agent = add_walker(&test, 0, -6, 0, 6);
    assert_ok(pwk_crowd_step(test.crowd, 3600, NULL));
    assert_int_equal(agent_info(&test, agent).state, PWK_AGENT_ARRIVED);
    assert_near(plan_distance(agent_info(&test, agent).position, (pwk_vec3){0, 0, 6}), 0, 0.1);
    walk_end(&test);
}

static void a_goal_off_the_ground_means_halting_at_the_edge(void **state)
{
    (void)state;
    walk test;
    begin_on_floors(&test);
    const pwk_agent_id agent = add_walker(&test, 5, 0, 20, 0);
    walk_for(&test, 6);
    assert_int_equal(agent_info(&test, agent).state, PWK_AGENT_UNREACHABLE);
    assert_near(agent_info(&test, agent).position.x, 9.45, 0.1);
    walk_end(&test);
}

static void a_new_link_is_taken_and_can_be_left_to_the_game(void **state)
{
    (void)state;
    walk test;
    begin_on_floors(&test);
    const pwk_agent_id gliding = add_walker(&test, 6, 0, 20, 5);
    test.agent.crosses_links = false;
    const pwk_agent_id animated = add_walker(&test, 0, 0, 20, -5);
    walk_for(&test, 1);
    pwk_link link = pwk_link_default((pwk_vec3){9, 0, 0}, (pwk_vec3){15, 0, 0});
    link.user_id = 77;
    assert_ok(pwk_mesh_add_link(test.level.mesh, &link, NULL, NULL));
    walk_for(&test, 14);
    assert_int_equal(agent_info(&test, gliding).state, PWK_AGENT_ARRIVED);
    const pwk_agent_info info = agent_info(&test, animated);
    assert_true(info.state == PWK_AGENT_ON_LINK && info.link_user_id == 77 && info.next_corner.x == 15);
    assert_ok(pwk_crowd_finish_link(test.crowd, animated));
    assert_all_arrive(&test, 8);
    walk_end(&test);
}

static void a_link_that_has_just_gone_is_not_taken(void **state)
{
    (void)state;
    walk test;
    pwk_link_id id;
    begin_on_floors(&test);
    const pwk_link link = pwk_link_default((pwk_vec3){9, 0, 0}, (pwk_vec3){15, 0, 0});
    assert_ok(pwk_mesh_add_link(test.level.mesh, &link, &id, NULL));
    const pwk_agent_id agent = add_walker(&test, 8.6, 0, 20, 0);
    walk_for(&test, FRAME);
    assert_ok(pwk_mesh_enable_link(test.level.mesh, id, false));
    walk_for(&test, 4);
    assert_int_equal(agent_info(&test, agent).state, PWK_AGENT_BLOCKED);
    assert_ok(pwk_crowd_teleport(test.crowd, agent, (pwk_vec3){9, 0, 0}));
    assert_ok(pwk_mesh_enable_link(test.level.mesh, id, true));
    assert_all_arrive(&test, 12);
    walk_end(&test);
}

static void other_storeys_and_groups_are_passed_through(void **state)
{
    (void)state;
    walk test;
    pwk_agent_id above;
    begin_on_floors(&test);
    assert_ok(pwk_crowd_add_agent(test.crowd, (pwk_vec3){0, 3, 2}, NULL, &above, NULL));
    assert_ok(pwk_crowd_enable_agent(test.crowd, add_idler(&test, 0, 4), false));
    test.agent.groups = test.agent.avoids = 2;
    add_idler(&test, 0, -2);
    test.agent.groups = test.agent.avoids = 1;
    const pwk_agent_id mover = add_walker(&test, 0, -6, 0, 6);
    for (int i = 0; i < 20; i++) {
        walk_for(&test, 0.5f);
        assert_near(agent_info(&test, mover).position.x, 0, 1e-4);
    }
    assert_int_equal(agent_info(&test, mover).state, PWK_AGENT_ARRIVED);
    walk_end(&test);
}

static void a_player_keeps_its_line_and_others_make_room(void **state)
{
    (void)state;
    walk test;
    begin_on_floors(&test);
    const pwk_agent_id player = add_idler(&test, -8, 0);
    add_idler(&test, -3, 0.1);
    add_walker(&test, 8, 0, -8, 0);
    assert_ok(pwk_crowd_drive(test.crowd, player, (pwk_vec3){1, 0, 0}));
    walk_for(&test, 20);
    assert_near(plan_distance(agent_info(&test, player).position, (pwk_vec3){9.6f, 0, 0}), 0, 0.01);
    assert_near(test.overlap, 0, 0.1);
    walk_end(&test);
}

static void agents_can_be_steered_stopped_nudged_and_teleported(void **state)
{
    (void)state;
    walk test;
    begin_on_floors(&test);
    const pwk_agent_id agent = add_idler(&test, 0, 0);
    assert_ok(pwk_crowd_set_velocity(test.crowd, agent, (pwk_vec3){0, 0, 9}));
    walk_for(&test, 1);
    assert_near(agent_info(&test, agent).velocity.z, 1.5, 1e-3);
    assert_ok(pwk_crowd_stop(test.crowd, agent));
    walk_for(&test, 1);
    assert_true(agent_info(&test, agent).state == PWK_AGENT_IDLE && agent_info(&test, agent).velocity.z == 0);
    assert_ok(pwk_crowd_nudge(test.crowd, agent, (pwk_vec3){50, 0, 0}));
    assert_near(agent_info(&test, agent).position.x, 9.6, 1e-3);
    assert_ok(pwk_crowd_set_goal(test.crowd, agent, (pwk_vec3){0, 3, 0}));
    assert_status(pwk_crowd_teleport(test.crowd, agent, (pwk_vec3){90, 0, 0}), PWK_OFF_MESH);
    assert_ok(pwk_crowd_teleport(test.crowd, agent, (pwk_vec3){4, 3, 4}));
    assert_all_arrive(&test, 6);
    walk_end(&test);
}

static void a_pile_on_one_point_comes_apart_even_in_a_long_frame(void **state)
{
    (void)state;
    walk test;
    begin_on_floors(&test);
    for (int i = 0; i < 10; i++) {
        add_idler(&test, 9.4, 9.4);
    }
    assert_ok(pwk_crowd_step(test.crowd, 5, NULL));
    assert_ok(pwk_crowd_step(test.crowd, 5, NULL));
    walk_for(&test, FRAME);
    assert_near(test.overlap, 0, 0.05);
    walk_end(&test);
}

static void obstacles_in_either_order_are_walked_round_and_push(void **state)
{
    (void)state;
    const pwk_vec3 squares[2][4] = {{{-1, 0, -1}, {-1, 0, 1}, {1, 0, 1}, {1, 0, -1}},
                                    {{-1, 0, -1}, {1, 0, -1}, {1, 0, 1}, {-1, 0, 1}}};
    for (int order = 0; order < 2; order++) {
        walk test;
        pwk_obstacle_id crate;
        begin_on_floors(&test);
        assert_ok(pwk_crowd_add_obstacle(test.crowd, &(pwk_obstacle){squares[order], 4, 0, 1}, &crate, NULL));
        const pwk_agent_id agent = add_walker(&test, -5, 0, 5, 0);
        for (int frame = 0; frame < 600; frame++) {
            walk_for(&test, FRAME);
            const pwk_vec3 at = agent_info(&test, agent).position;
            assert_true(hypot(fmax(fabsf(at.x) - 1, 0), fmax(fabsf(at.z) - 1, 0)) >= 0.39);
        }
        assert_int_equal(agent_info(&test, agent).state, PWK_AGENT_ARRIVED);
        assert_ok(pwk_crowd_move_obstacle(test.crowd, crate, (pwk_vec3){0, 0, 0}, (pwk_vec3){1, 0, 0}));
        assert_ok(pwk_crowd_step(test.crowd, 5, NULL));
        const pwk_vec3 at = agent_info(&test, agent).position;
        assert_true(at.x > 6 || fabsf(at.z) > 1);
        assert_ok(pwk_crowd_remove_obstacle(test.crowd, crate));
        assert_status(pwk_crowd_remove_obstacle(test.crowd, crate), PWK_ERROR_STALE_ID);
        walk_end(&test);
    }
}

static pwk_obstacle_id add_crate(walk *test, float west, float north, float east, float south)
{
    const pwk_vec3 outline[] = {{west, 0, north}, {west, 0, south}, {east, 0, south}, {east, 0, north}};
    pwk_obstacle_id crate;
    assert_ok(pwk_crowd_add_obstacle(test->crowd, &(pwk_obstacle){outline, 4, 0, 1}, &crate, NULL));
    return crate;
}

static void a_nudge_stops_short_of_an_obstacle(void **state)
{
    (void)state;
    walk test;
    begin_on_floors(&test);
    add_crate(&test, -1, -1, 1, 1);
    const pwk_agent_id agent = add_idler(&test, -3, 0);
    assert_ok(pwk_crowd_nudge(test.crowd, agent, (pwk_vec3){8, 0, 0}));
    assert_near(agent_info(&test, agent).position.x, -1.4, 1e-4);
    assert_ok(pwk_crowd_nudge(test.crowd, agent, (pwk_vec3){0, 0, 2}));
    assert_ok(pwk_crowd_nudge(test.crowd, agent, (pwk_vec3){6, 0, 0}));
    assert_near(agent_info(&test, agent).position.x, 4.6, 1e-4);
    walk_end(&test);
}

static void no_centre_stays_in_overlapping_obstacles_or_between_one_and_a_wall(void **state)
{
    (void)state;
    walk test;
    begin_on_floors(&test);
    add_crate(&test, -6, -2, -3.9f, 2);
    add_crate(&test, -4.1f, -2, -2, 2);
    const pwk_obstacle_id press = add_crate(&test, 4, -2, 8, 2);
    assert_ok(pwk_crowd_move_obstacle(test.crowd, press, (pwk_vec3){0, 0, 0}, (pwk_vec3){1, 0, 0}));
    const pwk_agent_id buried = add_idler(&test, -4, 0);
    const pwk_agent_id pressed = add_idler(&test, 9, 0);
    for (int frame = 1; frame <= 120; frame++) {
        assert_ok(pwk_crowd_step(test.crowd, FRAME, NULL));
        const pwk_vec3 first = agent_info(&test, buried).position;
        const pwk_vec3 second = agent_info(&test, pressed).position;
        assert_true(fmaxf(fabsf(first.x + 4), fabsf(first.z)) >= 1.999f);
        assert_true(fmaxf(fabsf(second.x - 6 - (float)frame * FRAME), fabsf(second.z)) >= 1.999f);
    }
    walk_end(&test);
}

static void an_agent_keeps_its_radius_from_a_finely_divided_outline(void **state)
{
    (void)state;
    enum {
        SIDES = 4000
    };
    static pwk_vec3 circle[SIDES];
    for (int i = 0; i < SIDES; i++) {
        const float angle = 6.2831853f * (float)i / SIDES;
        circle[i] = (pwk_vec3){2 * cosf(angle), 0, 2 * sinf(angle)};
    }
    walk test;
    begin_on_floors(&test);
    assert_ok(pwk_crowd_add_obstacle(test.crowd, &(pwk_obstacle){circle, SIDES, 0, 1}, NULL, NULL));
    const pwk_agent_id agents[] = {add_walker(&test, -4, 1, 4, 1), add_walker(&test, -4, -1, 4, -1)};
    for (int frame = 0; frame < 480; frame++) {
        walk_for(&test, FRAME);
        assert_true(plan_distance(agent_info(&test, agents[frame % 2]).position, (pwk_vec3){0, 0, 0}) >=
                    2.39);
    }
    assert_all_arrive(&test, 5);
    walk_end(&test);
}

static void a_goal_that_changes_every_frame_does_not_starve_a_long_search(void **state)
{
    (void)state;
    walk test;
    walk_prepare(&test, 0);
    add_two_rooms(&test, 2, 2);
    test.config.plan_budget = 1;
    test.config.plan_budget_per_agent = 0;
    walk_begin(&test);
    const pwk_agent_id agent = add_idler(&test, -8, 6);
    for (int frame = 0; frame < 450; frame++) {
        assert_ok(pwk_crowd_set_goal(test.crowd, agent, (pwk_vec3){8, 0, 6 - (float)frame / 100}));
        walk_for(&test, FRAME);
    }
    assert_true(agent_info(&test, agent).position.x > 1);
    assert_all_arrive(&test, 15);
    assert_near(plan_distance(agent_info(&test, agent).position, (pwk_vec3){8, 0, 1.51f}), 0, 0.2);
    walk_end(&test);
}

static void steer_north(void *user, const pwk_steering *agent, pwk_vec3 *velocity)
{
    *(uint32_t *)user = agent->neighbour_count;
    *velocity = (pwk_vec3){0, 0, -1};
}

static void stages_can_be_switched_off_or_replaced(void **state)
{
    (void)state;
    walk test;
    uint32_t neighbours = 0;
    walk_prepare(&test, 0);
    test.config.stages[PWK_STAGE_FLOW].is_on = test.config.stages[PWK_STAGE_AVOIDANCE].is_on =
        test.config.stages[PWK_STAGE_COLLISION].is_on = false;
    walk_begin(&test);
    add_walker(&test, -2, 0, 2, 0);
    add_walker(&test, 2, 0, -2, 0);
    walk_for(&test, 4);
    assert_true(test.overlap > 0.9);
    walk_end(&test);

    walk_prepare(&test, 0);
    test.config.stages[PWK_STAGE_AVOIDANCE] = (pwk_stage_setting){false, steer_north, &neighbours};
    walk_begin(&test);
    add_idler(&test, 0, 0);
    add_idler(&test, 2, 0);
    walk_for(&test, 1);
    assert_near(agent_info(&test, test.ids[0]).velocity.z, -1, 1e-3);
    assert_int_equal(neighbours, 1);
    walk_end(&test);
}

static void bad_input_is_refused_and_changes_nothing(void **state)
{
    (void)state;
    walk test;
    pwk_agent_id other;
    pwk_error error;
    begin_on_floors(&test);
    const pwk_agent_id agent = add_walker(&test, 0, 0, 3, 0);
    test.agent.radius = -1;
    assert_status(pwk_crowd_configure_agent(test.crowd, agent, &test.agent, &error), PWK_ERROR_ARGUMENT);
    assert_contains(error.message, "radius is -1");
    assert_status(pwk_crowd_add_agent(test.crowd, (pwk_vec3){50, 0, 50}, NULL, &other, &error), PWK_OFF_MESH);
    assert_status(pwk_crowd_add_agent(test.crowd, (pwk_vec3){NAN, 0, 0}, NULL, &other, NULL),
                  PWK_ERROR_POINT);
    assert_status(pwk_crowd_set_goal(test.crowd, agent, (pwk_vec3){0, NAN, 0}), PWK_ERROR_POINT);
    assert_status(pwk_crowd_step(test.crowd, -1, &error), PWK_ERROR_ARGUMENT);
    assert_status(pwk_crowd_step(test.crowd, NAN, &error), PWK_ERROR_ARGUMENT);
    assert_ok(pwk_crowd_step(test.crowd, 0, NULL));
    assert_all_arrive(&test, 4);

    assert_ok(pwk_crowd_remove_agent(test.crowd, agent));
    assert_ok(pwk_crowd_add_agent(test.crowd, (pwk_vec3){0, 0, 0}, NULL, &other, NULL));
    assert_status(pwk_crowd_stop(test.crowd, agent), PWK_ERROR_STALE_ID);
    assert_int_equal(pwk_crowd_next_agent(test.crowd, (pwk_agent_id){0}).value, other.value);
    walk_end(&test);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_agent_speeds_up_arrives_and_says_so),
        cmocka_unit_test(the_longest_step_takes_an_agent_to_its_goal),
        cmocka_unit_test(a_goal_off_the_ground_means_halting_at_the_edge),
        cmocka_unit_test(a_new_link_is_taken_and_can_be_left_to_the_game),
        cmocka_unit_test(a_link_that_has_just_gone_is_not_taken),
        cmocka_unit_test(other_storeys_and_groups_are_passed_through),
        cmocka_unit_test(a_player_keeps_its_line_and_others_make_room),
        cmocka_unit_test(agents_can_be_steered_stopped_nudged_and_teleported),
        cmocka_unit_test(a_pile_on_one_point_comes_apart_even_in_a_long_frame),
        cmocka_unit_test(obstacles_in_either_order_are_walked_round_and_push),
        cmocka_unit_test(a_nudge_stops_short_of_an_obstacle),
        cmocka_unit_test(no_centre_stays_in_overlapping_obstacles_or_between_one_and_a_wall),
        cmocka_unit_test(an_agent_keeps_its_radius_from_a_finely_divided_outline),
        cmocka_unit_test(a_goal_that_changes_every_frame_does_not_starve_a_long_search),
        cmocka_unit_test(stages_can_be_switched_off_or_replaced),
        cmocka_unit_test(bad_input_is_refused_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
