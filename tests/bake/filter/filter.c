/* The slope, step and headroom filters, and span neighbours. */
#include "tests/bake/support/spans.h"

static bool is_slope_ground(double degrees, float limit)
{
    scene level = scene_create();
    level.config.agent.max_slope = limit;
    add_ramp(&level, 1, 1, 7, 7, 0, (float)(6 * tan(degrees * PI / 180)));
    const bool is_ground = scene_tile_count(&level) > 0;
    scene_destroy(&level);
    return is_ground;
}

static void slope_limit_is_inclusive(void **state)
{
    (void)state;
    for (int limit = 0; limit <= 80; limit += 10) {
        assert_true(is_slope_ground(limit, (float)limit));
        assert_false(is_slope_ground(limit + 0.3, (float)limit));
    }
}

static void a_slope_is_no_step_even_without_climbing(void **state)
{
    (void)state;
    scene level = scene_create();
    level.config.agent.max_climb = 0;
    add_ramp(&level, 1, 1, 7, 7, 1, 7);
    const pwk_surface *surface = scene_stage(&level, 0, STAGE_FILTER).surface;
    const uint32_t span = span_at(surface, 16, 4.125, 16);
    assert_near(pwk_span_height(surface, span), 4.125, 0.002);
    assert_int_equal(pwk_span_neighbour(surface, span, PWK_EAST), span + 1);
    scene_destroy(&level);
}

static bool is_step_linked(float height)
{
    scene level = scene_create();
    add_floor(&level, 1, 1, 9, 9, 0.13f);
    add_box(&level, 5, 1, 9, 9, 0, 0.13f + height);
    const pwk_surface *surface = scene_stage(&level, 0, STAGE_FILTER).surface;
    const bool linked = pwk_span_neighbour(surface, span_at(surface, 19, 0.13, 16), PWK_EAST) != 0;
    scene_destroy(&level);
    return linked;
}

static void climb_limit_is_inclusive_and_fine(void **state)
{
    (void)state;
    assert_true(is_step_linked(0.4f));
    assert_false(is_step_linked(0.41f));
}

static bool has_floor_under(float bottom, float top, double expected_height)
{
    scene level = scene_create();
    add_floor(&level, 1, 1, 9, 9, 0);
    add_quad(&level, (pwk_vec3){4.1f, bottom, 1}, (pwk_vec3){4.1f, bottom, 9}, (pwk_vec3){4.1f, top, 9},
             (pwk_vec3){4.1f, top, 1});
    const pwk_surface *surface = scene_stage(&level, 0, STAGE_FILTER).surface;
    const uint32_t span = span_at(surface, 16, expected_height, 16);
    assert_true(!span || fabs(pwk_span_height(surface, span) - expected_height) < 0.002);
    scene_destroy(&level);
    return span != 0;
}

static void a_low_fence_is_a_step_and_a_high_one_blocks(void **state)
{
    (void)state;
    assert_true(has_floor_under(0, 0.35f, 0.35 / 2));
    assert_false(has_floor_under(0, 0.45f, 0.2));
}

static void headroom_limit_is_inclusive_and_fine(void **state)
{
    (void)state;
    assert_true(has_floor_under(2, 5, 0));
    assert_false(has_floor_under(1.99f, 5, 0));
}

static uint32_t find_neighbour_by_trying_all(const pwk_surface *surface, uint32_t span, uint32_t direction)
{
    const pwk_bake_params *rules = &surface->window.context->params;
    const int32_t offsets[PWK_DIRECTION_COUNT] = {-1, surface->window.width, 1, -surface->window.width};
    const uint32_t *range = &surface->first_spans[(int32_t)surface->columns[span] + offsets[direction]];
    for (uint32_t other = range[0]; other < range[1]; other++) {
        if (surface->lows[other] - surface->tops[span] <= rules->climb &&
            surface->lows[span] - surface->tops[other] <= rules->climb &&
            pwk_min(surface->ceilings[span], surface->ceilings[other]) -
                    pwk_max(surface->tops[span], surface->tops[other]) >=
                rules->headroom) {
            return other;
        }
    }
    return 0;
}

static void neighbours_match_a_search_of_the_next_column(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < 4; seed++) {
        scene level = scene_create();
        level.config.use_simd = seed % 2;
        level.config.agent.height = 1.2f;
        add_random_building(&level, seed);
        for (uint32_t tile = 0; tile < scene_tile_count(&level); tile++) {
            const pwk_surface *surface = scene_stage(&level, tile, STAGE_FILTER).surface;
            for (uint32_t i = PWK_DIRECTION_COUNT; i < PWK_DIRECTION_COUNT * surface->span_count; i++) {
                assert_int_equal(pwk_span_neighbour(surface, i / 4, i % 4),
                                 find_neighbour_by_trying_all(surface, i / 4, i % 4));
            }
        }
        scene_destroy(&level);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(slope_limit_is_inclusive),
        cmocka_unit_test(a_slope_is_no_step_even_without_climbing),
        cmocka_unit_test(climb_limit_is_inclusive_and_fine),
        cmocka_unit_test(a_low_fence_is_a_step_and_a_high_one_blocks),
        cmocka_unit_test(headroom_limit_is_inclusive_and_fine),
        cmocka_unit_test(neighbours_match_a_search_of_the_next_column),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
