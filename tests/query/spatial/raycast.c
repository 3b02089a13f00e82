/* Walking straight lines. */
#include "tests/support/scene.h"

static pwk_ray_hit cast(scene *level, pwk_vec3 from, pwk_vec3 to)
{
    pwk_location start;
    pwk_ray_hit hit;
    assert_ok(pwk_find_nearest(level->query, from, NULL, &start));
    assert_ok(pwk_raycast(level->query, start, to, NULL, &hit));
    return hit;
}

static void a_wall_gives_its_place_and_normal(void **state)
{
    (void)state;
    scene level = scene_create();
    add_floor(&level, 0, 0, 60, 20, 0);
    scene_bake(&level);
    const pwk_ray_hit hit = cast(&level, (pwk_vec3){9.5f, 0, 5}, (pwk_vec3){109.5f, 0, 15});
    assert_true(hit.blocked && hit.normal.x == -1 && hit.normal.z == 0);
    assert_near(hit.fraction, 0.5, 1e-6);
    assert_near(plan_distance(hit.end.point, (pwk_vec3){59.5f, 0, 10}), 0, 1e-5);
    assert_near(cast(&level, hit.end.point, (pwk_vec3){70, 0, 10}).fraction, 0, 0);
    assert_near(cast(&level, (pwk_vec3){5, 0, 5}, (pwk_vec3){5, 0, 3e38f}).end.point.z, 19.5, 1e-5);
    scene_destroy(&level);
}

static void a_ray_may_run_along_a_wall_or_go_nowhere(void **state)
{
    (void)state;
    scene level = scene_create();
    add_floor(&level, 0, 0, 60, 20, 0);
    scene_bake(&level);
    assert_false(cast(&level, (pwk_vec3){0.5f, 0, 0.5f}, (pwk_vec3){59.5f, 0, 0.5f}).blocked);
    assert_false(cast(&level, (pwk_vec3){5, 0, 5}, (pwk_vec3){5, 9, 5}).blocked);
    assert_true(cast(&level, (pwk_vec3){0.5f, 0, 0.5f}, (pwk_vec3){59.5f, 0, 0.49f}).blocked);
    scene_destroy(&level);
}

static void a_ray_ends_on_the_storey_it_walked_to(void **state)
{
    (void)state;
    scene level = scene_create();
    add_floor(&level, 0, 0, 30, 12, 0);
    add_floor(&level, 0, 0, 10, 12, 3);
    add_ramp(&level, 10, 0, 20, 4, 3, 0);
    scene_bake(&level);
    assert_near(cast(&level, (pwk_vec3){28, 0, 2}, (pwk_vec3){3, 0, 2}).end.point.y, 3, 0.2);
    assert_near(cast(&level, (pwk_vec3){28, 0, 9}, (pwk_vec3){3, 3, 9}).end.point.y, 0, 0.2);
    scene_destroy(&level);
}

static void rays_stop_where_small_steps_first_leave_the_mesh(void **state)
{
    (void)state;
    uint64_t seed = 2;
    scene level = scene_create();
    level.config.tile_size = 24;
    add_random_building(&level, 6);
    scene_bake(&level);
    for (int i = 0; i < 300; i++) {
        const pwk_vec3 from = random_location(&level, &seed).point;
        const pwk_vec3 to = {from.x + random_between(&seed, -9, 9), 0, from.z + random_between(&seed, -9, 9)};
        const pwk_ray_hit hit = cast(&level, from, to);
        pwk_location walked = {from, {0}};
        for (int step = 0; step < 100; step++) {
            const float t = hit.fraction * (float)step / 100;
            const pwk_vec3 point = {from.x + (to.x - from.x) * t, walked.point.y,
                                    from.z + (to.z - from.z) * t};
            assert_true(has_ground(&level, point, 0.7f));
            assert_ok(pwk_find_nearest(level.query, point, NULL, &walked));
        }
        const pwk_vec3 beyond = {hit.end.point.x - 0.002f * hit.normal.x, hit.end.point.y,
                                 hit.end.point.z - 0.002f * hit.normal.z};
        assert_int_equal(has_ground(&level, beyond, 0.3f), !hit.blocked);
    }
    scene_destroy(&level);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wall_gives_its_place_and_normal),
        cmocka_unit_test(a_ray_may_run_along_a_wall_or_go_nowhere),
        cmocka_unit_test(a_ray_ends_on_the_storey_it_walked_to),
        cmocka_unit_test(rays_stop_where_small_steps_first_leave_the_mesh),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
