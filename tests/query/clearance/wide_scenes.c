/* Wide agents in scenes whose answers are known. */
#include "tests/query/clearance/room.h"

#include <polywalk/corridor.h>
#include <polywalk/editor.h>
#include <polywalk/file.h>

/* Two rooms of 10 by 20. The wall between them is 1 thick, with doors of 1 from z = 4 and of 3 from z = 14.
 */
static scene import_two_doors(void)
{
    const float ground[][5] = {
        {0, 0, 10, 20, 0}, {11, 0, 21, 20, 0}, {10, 4, 11, 5, 0}, {10, 14, 11, 17, PWK_AREA_DOOR}};
    return import_rectangles(ground, COUNT_OF(ground));
}

static const pwk_vec3 WEST = {5, 0, 4.5f}, EAST = {16, 0, 4.5f};

static void a_path_takes_the_door_that_fits_along_tangents_and_arcs(void **state)
{
    (void)state;
    scene level = import_two_doors();
    const double radii[] = {0.49, 0.51, 1, 1.49};
    for (size_t i = 0; i < COUNT_OF(radii); i++) {
        const double radius = radii[i];
        wide_agent agent;
        pwk_path path;
        make_wide(&agent, level.mesh, level.query, NULL, radius);
        assert_ok(pwk_find_path(level.query, WEST, EAST, &agent.options, &path));
        assert_int_equal(assert_keeps_clear(&agent, &path), 0);
        const double to_corner = hypot(5, 9.5);
        const double arc = radius * (atan2(9.5, 5) + asin(radius / to_corner));
        const double round_about = 1 + 2 * (sqrt(to_corner * to_corner - radius * radius) + arc);
        assert_near(path.length, radius < 0.5 ? 11 : round_about, 0.015 * 2 * arc);
    }
    scene_destroy(&level);
}

static void one_that_fits_no_door_ends_as_near_as_it_fits(void **state)
{
    (void)state;
    scene level = import_two_doors();
    wide_agent agent;
    pwk_path path;
    pwk_reached reached[16];
    uint32_t count;
    make_wide(&agent, level.mesh, level.query, NULL, 1.51);
    assert_status(pwk_find_path(level.query, WEST, EAST, &agent.options, &path), PWK_PARTIAL);
    assert_near(last_point(&path).x, 10 - sqrt(1.51 * 1.51 - 0.25), 1e-3);
    assert_near(last_point(&path).z, 4.5, 1e-3);
    assert_ok(pwk_find_polygons_within_cost(level.query, ground_at(&level, 5, 5), 100, &agent.filter, reached,
                                            COUNT_OF(reached), &count));
    for (uint32_t i = 0; i < count; i++) {
        assert_true(reached[i].polygon.value != ground_at(&level, 20, 10).polygon.value);
    }

    make_wide(&agent, level.mesh, level.query, NULL, 1);
    agent.filter.areas ^= 1u << PWK_AREA_DOOR;
    assert_status(pwk_find_path(level.query, WEST, EAST, &agent.options, &path), PWK_PARTIAL);

    agent.filter.agent_radius = 1e30f;
    assert_status(pwk_find_path(level.query, WEST, EAST, &agent.options, &path), PWK_PARTIAL);
    assert_near(path.length, 0, 0);
    scene_destroy(&level);
}

static void ends_that_are_too_near_a_wall_are_led_out(void **state)
{
    (void)state;
    scene level = import_two_doors();
    wide_agent agent;
    pwk_path path;
    make_wide(&agent, level.mesh, level.query, NULL, 1);
    assert_ok(
        pwk_find_path(level.query, (pwk_vec3){0.1f, 0, 0}, (pwk_vec3){5, 0, 19.8f}, &agent.options, &path));
    assert_int_equal(path.point_count, 3);
    assert_near(plan_distance(path.points[0], (pwk_vec3){0.1f, 0, 0}), 0, 1e-4);
    assert_near(plan_distance(path.points[1], (pwk_vec3){1, 0, 1}), 0, 1e-3);
    assert_near(plan_distance(path.points[2], (pwk_vec3){5, 0, 19}), 0, 1e-3);

    assert_ok(pwk_find_path(level.query, (pwk_vec3){10.3f, 0, 4.4f}, WEST, &agent.options, &path));
    assert_int_equal(assert_keeps_clear(&agent, &path), 1);
    assert_near(path.length, 5.3, 0.02);
    scene_destroy(&level);
}

static void a_move_slides_along_walls_and_stops_before_a_narrow_door(void **state)
{
    (void)state;
    scene level = import_two_doors();
    wide_agent agent;
    pwk_ray_hit hit;
    pwk_location at;
    make_wide(&agent, level.mesh, level.query, NULL, 1);
    assert_ok(pwk_raycast(level.query, ground_at(&level, 5, 10), (pwk_vec3){15, 0, 10}, &agent.filter, &hit));
    assert_true(hit.blocked);
    assert_near(hit.fraction, 0.4, 1e-4);
    assert_near(hit.normal.x, -1, 1e-4);
    assert_ok(pwk_move_along_surface(level.query, hit.end, (pwk_vec3){10, 0, 8}, &agent.filter, &at));
    assert_near(plan_distance(at.point, (pwk_vec3){9, 0, 8}), 0, 1e-3);
    for (int step = 0; step < 500; step++) {
        assert_ok(pwk_move_along_surface(
            level.query, at, (pwk_vec3){at.point.x + 0.1f, 0, at.point.z + (4.5f - at.point.z) / 20},
            &agent.filter, &at));
    }
    assert_near(plan_distance(at.point, (pwk_vec3){10 - sqrtf(0.75f), 0, 4.5f}), 0, 1e-3);
    scene_destroy(&level);
}

static void polygons_that_are_too_narrow_give_a_partial_path(void **state)
{
    (void)state;
    scene level = import_two_doors();
    wide_agent agent;
    pwk_corridor *corridor;
    pwk_polygon_id polygons[16];
    pwk_path path;
    make_wide(&agent, level.mesh, level.query, NULL, 1);
    assert_ok(pwk_corridor_create(level.mesh, NULL, &corridor, NULL));
    assert_ok(pwk_find_path(level.query, WEST, EAST, NULL, &path));
    assert_ok(pwk_corridor_set_path(corridor, &path));
    const uint32_t count = path.polygon_count;
    assert_true(count <= COUNT_OF(polygons));
    memcpy(polygons, path.polygons, count * sizeof *polygons);

    assert_status(pwk_straighten_path(level.query, WEST, EAST, polygons, count, &agent.options, &path),
                  PWK_PARTIAL);
    assert_true(assert_keeps_clear(&agent, &path) == 0 && last_point(&path).x < 10);
    assert_status(pwk_corridor_get_path(corridor, level.query, UINT32_MAX, &agent.options, &path),
                  PWK_PARTIAL);
    assert_true(pwk_corridor_is_stale(corridor, &agent.filter));
    pwk_corridor_destroy(corridor);
    scene_destroy(&level);
}

static void a_link_needs_room_near_both_ends(void **state)
{
    (void)state;
    const float ground[][5] = {{0, 0, 10, 10, 0}, {12, 3, 22, 6, 0}};
    scene level = import_rectangles(ground, COUNT_OF(ground));
    const pwk_link link = pwk_link_default((pwk_vec3){10, 0, 4.5f}, (pwk_vec3){12, 0, 4.5f});
    wide_agent agent;
    pwk_path path;
    assert_ok(pwk_mesh_add_link(level.mesh, &link, NULL, NULL));
    make_wide(&agent, level.mesh, level.query, NULL, 1.4);
    assert_ok(pwk_find_path(level.query, WEST, EAST, &agent.options, &path));
    assert_true(path.point_count == 4 && path.waypoints[1].kind == PWK_WAYPOINT_LINK_START);
    assert_near(path.points[1].x, 8.6, 1e-3);
    assert_near(path.points[2].x, 13.4, 1e-3);
    assert_near(path.cost, 11, 1e-2);
    make_wide(&agent, level.mesh, level.query, NULL, 1.6);
    assert_status(pwk_find_path(level.query, WEST, EAST, &agent.options, &path), PWK_PARTIAL);
    scene_destroy(&level);
}

static void a_radius_below_the_baked_one_is_refused_and_that_one_is_named(void **state)
{
    (void)state;
    scene level = scene_create();
    level.config.agent.radius = 0.75f;
    add_floor(&level, 0, 0, 20, 10, 0);
    scene_bake(&level);
    const float radii[] = {0.7f, -1, NAN, INFINITY, 0, 0.75f};
    for (size_t i = 0; i < COUNT_OF(radii); i++) {
        pwk_filter filter = pwk_filter_default();
        pwk_query_options options = pwk_query_options_default();
        filter.agent_radius = radii[i];
        options.filter = &filter;
        const pwk_status expected = i < 4 ? PWK_ERROR_ARGUMENT : PWK_OK;
        pwk_error error = {0};
        pwk_path path;
        pwk_ray_hit hit;
        assert_status(pwk_find_path(level.query, WEST, EAST, &options, &path), expected);
        assert_status(pwk_raycast(level.query, ground_at(&level, 5, 5), EAST, &filter, &hit), expected);
        assert_status(pwk_check_filter(level.mesh, &filter, &error), expected);
        assert_true(expected == PWK_OK || strstr(error.message, "radius of 0.75"));
    }
    scene_destroy(&level);
}

static void apply_edits(pwk_editor *editor, pwk_mesh *mesh)
{
    pwk_changed_tiles changed;
    assert_ok(pwk_editor_update(editor, UINT32_MAX, &changed, NULL));
    assert_ok(pwk_mesh_swap_tiles(mesh, changed.tiles, changed.count, NULL));
}

static void a_carver_narrows_a_passage_until_it_is_removed(void **state)
{
    (void)state;
    scene level = scene_create();
    level.config.agent.radius = 0.3f;
    level.config.cell_size = 0.1f;
    level.config.tile_size = 32;
    add_floor(&level, 0, 0, 21, 9, 0);
    scene_bake(&level);
    const pwk_carver crate = pwk_carver_box((pwk_vec3){1, 1, 4});
    pwk_editor *editor;
    pwk_edit_id edit;
    wide_agent fits, too_wide;
    pwk_path path;
    make_wide(&fits, level.mesh, level.query, NULL, 2.5 / 1.15 / 2 - 0.3);
    make_wide(&too_wide, level.mesh, level.query, NULL, 2.5 / 0.9 / 2 - 0.3);
    assert_ok(pwk_editor_create(&level.level, &level.config, NULL, &editor, NULL));
    assert_ok(pwk_find_path(level.query, WEST, EAST, &too_wide.options, &path));

    assert_ok(pwk_editor_add_carver(editor, &crate, pwk_pose_at((pwk_vec3){10.5f, 0, 4.5f}), &edit, NULL));
    apply_edits(editor, level.mesh);
    assert_status(pwk_find_path(level.query, WEST, EAST, &too_wide.options, &path), PWK_PARTIAL);
    assert_ok(pwk_find_path(level.query, WEST, EAST, &fits.options, &path));
    assert_int_equal(assert_keeps_clear(&fits, &path), 0);

    assert_ok(pwk_editor_remove(editor, edit, NULL));
    apply_edits(editor, level.mesh);
    assert_ok(pwk_find_path(level.query, WEST, EAST, &too_wide.options, &path));
    assert_int_equal(path.point_count, 2);
    pwk_editor_destroy(editor);
    scene_destroy(&level);
}

static void a_mesh_of_the_first_release_serves_larger_radii(void **state)
{
    (void)state;
    pwk_file_bytes bytes;
    scene level = scene_create();
    assert_ok(pwk_file_read(FIRST_RELEASE_MESH, &bytes, NULL));
    assert_ok(pwk_mesh_load(bytes.data, bytes.size, NULL, &level.mesh, NULL));
    assert_ok(pwk_query_create(level.mesh, NULL, &level.query, NULL));
    uint32_t bent_count = 0;
    for (uint64_t round = 0, seed = 1; round < 200; round++) {
        wide_agent agent;
        pwk_path path;
        make_wide(&agent, level.mesh, level.query, NULL, random_between(&seed, 0.05f, 1));
        const pwk_vec3 start = random_location(&level, &seed).point;
        assert_true(pwk_find_path(level.query, start, random_location(&level, &seed).point, &agent.options,
                                  &path) >= 0);
        bent_count += assert_keeps_clear(&agent, &path) + 2 < path.point_count;
    }
    assert_true(bent_count > 20);
    pwk_file_bytes_free(&bytes);
    scene_destroy(&level);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_path_takes_the_door_that_fits_along_tangents_and_arcs),
        cmocka_unit_test(one_that_fits_no_door_ends_as_near_as_it_fits),
        cmocka_unit_test(ends_that_are_too_near_a_wall_are_led_out),
        cmocka_unit_test(a_move_slides_along_walls_and_stops_before_a_narrow_door),
        cmocka_unit_test(polygons_that_are_too_narrow_give_a_partial_path),
        cmocka_unit_test(a_link_needs_room_near_both_ends),
        cmocka_unit_test(a_radius_below_the_baked_one_is_refused_and_that_one_is_named),
        cmocka_unit_test(a_carver_narrows_a_passage_until_it_is_removed),
        cmocka_unit_test(a_mesh_of_the_first_release_serves_larger_radii),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
