/* Whole paths, on scenes whose answers are known. */
#include "tests/support/counting.h"
#include "tests/support/scene.h"

static void an_open_floor_is_crossed_straight_through_tile_corners(void **state)
{
    (void)state;
    const pwk_vec3 ends[][2] = {{{8, 0, 8}, {72, 0, 72}},
                                {{32, 0, 2}, {32, 0, 78}},
                                {{32, 0, 32}, {64, 0, 64}},
                                {{1, 0, 1}, {79, 0, 37}},
                                {{5, 0, 5}, {5, 0, 5}}};
    scene level = scene_create();
    add_floor(&level, 0, 0, 80, 80, 0);
    scene_bake(&level);
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        pwk_path path;
        assert_ok(pwk_find_path(level.query, ends[i][0], ends[i][1], NULL, &path));
        assert_int_equal(path.point_count, 2);
        assert_near(path.length, plan_distance(ends[i][0], ends[i][1]), 1e-4);
    }
    scene_destroy(&level);
}

static void the_path_round_a_wall_is_two_tangents_and_its_end(void **state)
{
    (void)state;
    for (int turn = 0; turn < 360; turn += 37) {
        scene level = scene_create();
        pwk_path path;
        level.turn = turn;
        add_floor(&level, 0, 0, 40, 40, 0);
        add_box(&level, 19, 0, 21, 30, 0, 3);
        scene_bake(&level);
        assert_ok(pwk_find_path(level.query, scene_point(&level, 4, 0, 10), scene_point(&level, 36, 0, 10),
                                NULL, &path));
        /* 25 each way and 2 across, and two arcs of 0.93 radians at the radius, or up to three cells more. */
        assert_near(path.length, 52 + 2 * 0.93 * 0.875, 2 * 0.93 * 0.375);
        scene_destroy(&level);
    }
}

static void a_spiral_is_climbed_turn_by_turn(void **state)
{
    (void)state;
    scene level = scene_create();
    pwk_path path;
    add_spiral(&level, 4, 3);
    scene_bake(&level);
    assert_ok(pwk_find_path(level.query, (pwk_vec3){0, 0.75f, 3}, (pwk_vec3){0, 9.75f, 3}, NULL, &path));
    assert_near(plan_length(&path), 3 * 2 * PI * 2.25, 4);
    assert_near(path.points[path.point_count - 1].y, 9.75, 0.2);
    scene_destroy(&level);
}

static void unreachable_and_absent_ends_get_their_status(void **state)
{
    (void)state;
    scene level = scene_create();
    pwk_path path;
    add_floor(&level, 0, 0, 20, 20, 0);
    add_floor(&level, 30, 0, 40, 20, 0);
    scene_bake(&level);
    for (int goal = 35; goal < 100; goal += 40) {
        assert_status(
            pwk_find_path(level.query, (pwk_vec3){2, 0, 3}, (pwk_vec3){(float)goal, 0, 10}, NULL, &path),
            PWK_PARTIAL);
        assert_near(plan_distance(path.points[path.point_count - 1], (pwk_vec3){19.5f, 0, 10}), 0, 0.02);
    }
    const pwk_vec3 over_the_edge = {19.5f, 30, 10};
    assert_status(pwk_find_path(level.query, (pwk_vec3){2, 0, 3}, over_the_edge, NULL, &path), PWK_PARTIAL);
    assert_true(path.points[path.point_count - 1].x < 19.499f);
    assert_status(pwk_find_path(level.query, (pwk_vec3){60, 0, 10}, (pwk_vec3){2, 0, 3}, NULL, &path),
                  PWK_OFF_MESH);
    assert_int_equal(path.point_count, 0);
    assert_status(pwk_find_path(level.query, (pwk_vec3){2, 0, 3}, (pwk_vec3){2, INFINITY, 3}, NULL, &path),
                  PWK_ERROR_POINT);
    scene_destroy(&level);
}

/* Each leg can be walked, and no bend could be left out. */
static void assert_taut_and_walkable(scene *level, pwk_location start, const pwk_path *path)
{
    for (uint32_t i = 1; i < path->point_count; i++) {
        pwk_ray_hit hit;
        assert_ok(pwk_raycast(level->query, start, path->points[i], NULL, &hit));
        assert_false(hit.blocked);
        assert_near(hit.end.point.y, path->points[i].y, 0.02);
        assert_true(i < 2 || plan_turn(path->points[i - 2], path->points[i - 1], path->points[i]) != 0);
        start = hit.end;
    }
}

static void paths_in_random_buildings_can_be_walked(void **state)
{
    (void)state;
    for (uint64_t round = 0; round < 6; round++) {
        uint64_t seed = round;
        scene level = scene_create();
        level.turn = 23.0 * (double)round;
        level.config.cell_size = round % 2 ? 0.3f : 0.25f;
        level.config.tile_size = 40;
        add_random_building(&level, round);
        scene_bake(&level);
        for (int i = 0; i < 200; i++) {
            pwk_location ends[2] = {random_location(&level, &seed), random_location(&level, &seed)};
            pwk_polygon_info infos[2];
            pwk_path path;
            for (int k = 0; k < 2; k++) {
                assert_ok(i % 2 ? pwk_mesh_get_corner(level.mesh, ends[k].polygon, 0, &ends[k].point)
                                : PWK_OK);
                assert_ok(pwk_mesh_get_polygon(level.mesh, ends[k].polygon, &infos[k]));
            }
            assert_status(pwk_find_path(level.query, ends[0].point, ends[1].point, NULL, &path),
                          infos[0].island == infos[1].island ? PWK_OK : PWK_PARTIAL);
            assert_taut_and_walkable(&level, ends[0], &path);
        }
        scene_destroy(&level);
    }
}

static void searching_and_straightening_apart_give_the_same_path(void **state)
{
    (void)state;
    scene level = scene_create();
    pwk_location ends[2];
    pwk_path path;
    add_floor(&level, 0, 0, 40, 40, 0);
    add_box(&level, 19, 0, 21, 30, 0, 3);
    scene_bake(&level);
    assert_ok(pwk_find_nearest(level.query, (pwk_vec3){4, 0, 10}, NULL, &ends[0]));
    assert_ok(pwk_find_nearest(level.query, (pwk_vec3){36, 0, 10}, NULL, &ends[1]));
    assert_ok(pwk_find_path(level.query, ends[0].point, ends[1].point, NULL, &path));
    const float length = path.length;
    assert_ok(pwk_find_path_between(level.query, ends[0], ends[1], NULL, &path));
    assert_ok(pwk_straighten_path(level.query, ends[0].point, ends[1].point, path.polygons,
                                  path.polygon_count, NULL, &path));
    assert_near(path.length, length, 0);

    const pwk_polygon_id apart[2] = {ends[0].polygon, ends[1].polygon};
    assert_status(pwk_straighten_path(level.query, ends[0].point, ends[1].point, apart, 2, NULL, &path),
                  PWK_ERROR_ARGUMENT);
    scene_destroy(&level);
}

static void warm_queries_allocate_nothing(void **state)
{
    (void)state;
    scene level = scene_create();
    counter count = {0};
    const pwk_allocator allocator = counting_allocator(&count);
    pwk_query *query;
    level.config.tile_size = 16;
    add_random_building(&level, 1);
    scene_bake(&level);
    assert_ok(pwk_query_create(level.mesh, &allocator, &query, NULL));
    size_t warm_calls = 0;
    for (int round = 0; round < 2; round++) {
        uint64_t seed = 1;
        warm_calls = count.calls;
        for (int i = 0; i < 100; i++) {
            const pwk_vec3 start = random_location(&level, &seed).point;
            pwk_path path;
            assert_true(pwk_find_path(query, start, random_location(&level, &seed).point, NULL, &path) >= 0);
        }
    }
    assert_int_equal(count.calls, warm_calls);
    pwk_query_destroy(query);
    assert_int_equal(count.live, 0);
    scene_destroy(&level);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_open_floor_is_crossed_straight_through_tile_corners),
        cmocka_unit_test(the_path_round_a_wall_is_two_tangents_and_its_end),
        cmocka_unit_test(a_spiral_is_climbed_turn_by_turn),
        cmocka_unit_test(unreachable_and_absent_ends_get_their_status),
        cmocka_unit_test(paths_in_random_buildings_can_be_walked),
        cmocka_unit_test(searching_and_straightening_apart_give_the_same_path),
        cmocka_unit_test(warm_queries_allocate_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
