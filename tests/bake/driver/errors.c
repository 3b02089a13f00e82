/* Bad input, and bakes that come out empty. */
#include "tests/support/scene.h"

static void assert_fails(scene *level, pwk_status status, const char *words)
{
    pwk_baked baked;
    pwk_error error;
    assert_status(pwk_bake(&level->level, &level->config, &baked, &error), status);
    assert_contains(error.message, words);
    assert_true(error.status == status && !baked.data);
}

static scene plain_floor(float size)
{
    scene level = scene_create();
    add_floor(&level, 0, 0, size, size, 0);
    return level;
}

#define ASSERT_REFUSED(field, value, words)                                                                  \
    do {                                                                                                     \
        scene level = plain_floor(10);                                                                       \
        level.config.field = (value);                                                                        \
        assert_fails(&level, PWK_ERROR_ARGUMENT, words);                                                     \
        scene_destroy(&level);                                                                               \
    } while (0)

static void bad_settings_are_named_with_their_range(void **state)
{
    (void)state;
    ASSERT_REFUSED(agent.radius, -2, "agent radius is -2; it must be from 0");
    ASSERT_REFUSED(agent.height, NAN, "agent height is nan");
    ASSERT_REFUSED(agent.max_climb, 2, "below the agent height, 2");
    ASSERT_REFUSED(agent.max_slope, 90, "max_slope is 90; it must be from 0 to 89");
    ASSERT_REFUSED(cell_size, 0, "cell_size is 0");
    ASSERT_REFUSED(cell_size, 0.001f, "at least 0.002");
    ASSERT_REFUSED(cell_height, 1e-5f, "at least 0.0002");
    ASSERT_REFUSED(tile_size, 7, "tile_size is 7; it must be from 8 to 1024");
    ASSERT_REFUSED(max_polygon_corners, 2, "max_polygon_corners is 2");
    ASSERT_REFUSED(thread_count, 0, "thread_count is 0");
    ASSERT_REFUSED(seed_count, 1, "seeds is NULL");
    ASSERT_REFUSED(area_names[PWK_AREA_WATER], "sea", "only areas 6 to 62");
}

static void bad_triangles_are_named(void **state)
{
    (void)state;
    scene level = plain_floor(10);
    level.areas[1] = 64;
    assert_fails(&level, PWK_ERROR_ARGUMENT, "triangle 1 has area 64");
    level.areas[1] = 0;
    level.vertices[4].y = NAN;
    assert_fails(&level, PWK_ERROR_ARGUMENT, "vertex 4 is not a finite number");
    level.indices[5] = 6;
    assert_fails(&level, PWK_ERROR_ARGUMENT, "triangle 1 uses vertex 6");
    scene_destroy(&level);
}

static void degenerate_triangles_are_skipped_and_counted(void **state)
{
    (void)state;
    scene level = plain_floor(10);
    add_triangle(&level, (pwk_vec3){0, 1, 5}, (pwk_vec3){5, 1, 5}, (pwk_vec3){10, 1, 5});
    add_triangle(&level, (pwk_vec3){5, 1, 5}, (pwk_vec3){5, 1, 5}, (pwk_vec3){5, 1, 5});
    scene_bake(&level);
    assert_int_equal(level.baked.degenerate_triangles, 2);
    assert_int_equal(level.baked.polygon_count, 1);
    scene_destroy(&level);
}

static void a_level_wound_clockwise_is_flipped_only_by_auto(void **state)
{
    (void)state;
    scene level = scene_create();
    add_floor(&level, 10, 0, 0, 10, 0);
    scene_bake(&level);
    assert_int_equal(level.baked.settings.winding, PWK_WINDING_CW);
    level.config.winding = PWK_WINDING_CCW;
    assert_fails(&level, PWK_ERROR_EMPTY, "--winding");
    scene_destroy(&level);
}

static void assert_advised_cell_size_does(scene *level, const char *words)
{
    pwk_error error;
    assert_status(pwk_plan_create(&level->level, &level->config, &level->plan, &error), PWK_ERROR_LIMIT);
    assert_contains(error.message, words);
    const char *advice = strstr(error.message, "A cell size of ");
    assert_that(advice, "no advice in: %s", error.message);
    level->config.cell_size = strtof(advice + strlen("A cell size of "), NULL);
    assert_true(scene_tile_count(level) > 0);
    scene_destroy(level);
}

static void too_large_a_level_is_told_a_cell_size_that_does(void **state)
{
    (void)state;
    scene wide = plain_floor(2000);
    wide.config.max_cells = 1000000;
    assert_advised_cell_size_does(&wide, "the limit is 1000000");
    scene far = scene_create();
    add_floor(&far, 3e6f, 0, 3e6f + 64, 64, 0);
    assert_advised_cell_size_does(&far, "the limit is 2097152 cells");
}

static void an_empty_bake_names_the_stage_that_emptied_it(void **state)
{
    (void)state;
    scene level = scene_create();
    assert_fails(&level, PWK_ERROR_EMPTY, "no triangles");
    add_quad(&level, (pwk_vec3){0, 0, 0}, (pwk_vec3){9, 0, 0}, (pwk_vec3){9, 9, 0}, (pwk_vec3){0, 9, 0});
    assert_fails(&level, PWK_ERROR_EMPTY, "--up z");
    add_ramp(&level, 20, 0, 30, 10, 0, 12);
    assert_fails(&level, PWK_ERROR_EMPTY, "slope of 50.2 degrees");
    add_floor(&level, 40, 0, 50, 10, 0);
    add_floor(&level, 50, 0, 40, 10, 1);
    assert_fails(&level, PWK_ERROR_EMPTY, "headroom filter");
    level.area = PWK_AREA_NOT_WALKABLE;
    add_floor(&level, 70, 0, 80, 10, 0);
    assert_fails(&level, PWK_ERROR_EMPTY, "not_walkable");
    level.area = PWK_AREA_WALKABLE;
    add_floor(&level, 90, 0, 91, 10, 0);
    assert_fails(&level, PWK_ERROR_EMPTY, "radius of 0.5");
    add_floor(&level, 100, 0, 102.5f, 2.5f, 0);
    assert_fails(&level, PWK_ERROR_EMPTY, "--min-island-area");
    scene_destroy(&level);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_settings_are_named_with_their_range),
        cmocka_unit_test(bad_triangles_are_named),
        cmocka_unit_test(degenerate_triangles_are_skipped_and_counted),
        cmocka_unit_test(a_level_wound_clockwise_is_flipped_only_by_auto),
        cmocka_unit_test(too_large_a_level_is_told_a_cell_size_that_does),
        cmocka_unit_test(an_empty_bake_names_the_stage_that_emptied_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
