/* Areas from triangles, volumes and the stages; small islands and seeds. */
#include "tests/support/scene.h"

static pwk_area area_at(scene *level, float x, float y, float z)
{
    pwk_location location;
    pwk_polygon_info info;
    if (!has_ground(level, (pwk_vec3){x, y, z}, 0.1f)) {
        return PWK_AREA_NOT_WALKABLE;
    }
    assert_ok(pwk_find_nearest(level->query, (pwk_vec3){x, y, z}, NULL, &location));
    assert_ok(pwk_mesh_get_polygon(level->mesh, location.polygon, &info));
    return info.area;
}

static void every_area_id_survives_with_its_name(void **state)
{
    (void)state;
    scene level = scene_create();
    level.config.area_names[40] = "lava <hot>";
    for (level.area = 0; level.area <= PWK_AREA_LAST_USER; level.area++) {
        add_floor(&level, 2.0f * (float)level.area, 0, 2.0f * (float)level.area + 2, 6, 0);
    }
    scene_bake(&level);
    for (int area = 0; area <= PWK_AREA_LAST_USER; area++) {
        assert_int_equal(area_at(&level, 2.0f * (float)area + 1, 0, 3), area);
    }
    assert_int_equal(level.baked.island_count, 1);
    assert_string_equal(pwk_mesh_area_name(level.mesh, 40), "lava <hot>");
    assert_string_equal(pwk_mesh_area_name(level.mesh, 41), "area_41");
    assert_string_equal(pwk_mesh_area_name(level.mesh, PWK_AREA_DOOR), "door");
    scene_destroy(&level);
}

static void not_walkable_triangles_win_and_keep_the_radius(void **state)
{
    (void)state;
    scene level = scene_create();
    level.area = PWK_AREA_NOT_WALKABLE;
    add_floor(&level, 8, 0, 12, 20, 0);
    level.area = PWK_AREA_ROAD;
    add_floor(&level, 0, 0, 20, 20, 0);
    scene_bake(&level);
    assert_int_equal(area_at(&level, 7.4f, 0, 10), PWK_AREA_ROAD);
    assert_int_equal(area_at(&level, 7.6f, 0, 10), PWK_AREA_NOT_WALKABLE);
    assert_int_equal(level.baked.island_count, 2);
    scene_destroy(&level);
}

static void volumes_mark_their_shapes_on_their_storey(void **state)
{
    (void)state;
    const pwk_vec3 ell[] = {{28, 0, 2}, {38, 0, 2}, {38, 0, 5}, {31, 0, 5}, {31, 0, 12}, {28, 0, 12}};
    const pwk_volume volumes[] = {
        {.shape = PWK_VOLUME_BOX, .area = PWK_AREA_WATER, .bounds = {{2, -1, 2}, {10, 1, 10}}},
        {.shape = PWK_VOLUME_BOX, .area = PWK_AREA_DOOR, .bounds = {{8, 0, 8}, {12, 0, 12}}},
        {.shape = PWK_VOLUME_CYLINDER, .area = PWK_AREA_GRASS, .bounds = {{14, -1, 2}, {24, 1, 12}}},
        {PWK_VOLUME_POLYGON, PWK_AREA_ROAD, {.min.y = 2, .max.y = 4}, ell, COUNT_OF(ell)},
        {.shape = PWK_VOLUME_BOX, .area = PWK_AREA_NOT_WALKABLE, .bounds = {{0, -1, 16}, {40, 1, 16.01f}}},
    };
    scene level = scene_create();
    level.config.volumes = volumes;
    level.config.volume_count = COUNT_OF(volumes);
    add_floor(&level, 0, 0, 40, 20, 0);
    add_floor(&level, 0, 0, 40, 20, 3);
    scene_bake(&level);
    assert_int_equal(area_at(&level, 3, 0, 3), PWK_AREA_WATER);
    assert_int_equal(area_at(&level, 3, 3, 3), PWK_AREA_WALKABLE);
    assert_int_equal(area_at(&level, 9, 0, 9), PWK_AREA_DOOR);
    assert_int_equal(area_at(&level, 23.4f, 0, 7), PWK_AREA_GRASS);
    assert_int_equal(area_at(&level, 23.4f, 0, 11), PWK_AREA_WALKABLE);
    assert_int_equal(area_at(&level, 36, 3, 3), PWK_AREA_ROAD);
    assert_int_equal(area_at(&level, 36, 3, 9), PWK_AREA_WALKABLE);
    assert_int_equal(area_at(&level, 36, 0, 3), PWK_AREA_WALKABLE);
    assert_int_equal(area_at(&level, 20, 0, 16), PWK_AREA_NOT_WALKABLE);
    scene_destroy(&level);
}

/* A strip across a lane, at any angle and offset. */
static void a_volume_blocks_or_marks_however_thin_it_is(void **state)
{
    (void)state;
    for (uint64_t round = 0; round < 60; round++) {
        uint64_t seed = round;
        scene level = scene_create();
        level.turn = round % 3 ? random_between(&seed, 0, 360) : 0;
        const float x = random_between(&seed, -1, 1);
        const float thickness = random_between(&seed, 0.001f, 0.1f);
        const pwk_vec3 strip[] = {scene_point(&level, x, 0, -4), scene_point(&level, x, 0, 4),
                                  scene_point(&level, x + thickness, 0, 4),
                                  scene_point(&level, x + thickness, 0, -4)};
        const pwk_volume volume = {PWK_VOLUME_POLYGON,
                                   round % 2 ? PWK_AREA_DOOR : PWK_AREA_NOT_WALKABLE,
                                   {{0, -1, 0}, {0, 1, 0}},
                                   strip,
                                   4};
        level.config.volumes = &volume;
        level.config.volume_count = 1;
        add_floor(&level, -8, -3, 8, 3, 0);
        scene_bake(&level);
        pwk_filter filter = pwk_filter_default();
        pwk_query_options options = pwk_query_options_default();
        pwk_path path;
        const pwk_vec3 ends[] = {scene_point(&level, -6, 0, 0), scene_point(&level, 6, 0, 0)};
        assert_status(pwk_find_path(level.query, ends[0], ends[1], NULL, &path),
                      round % 2 ? PWK_OK : PWK_PARTIAL);
        filter.areas &= ~((uint64_t)1 << PWK_AREA_DOOR);
        options.filter = &filter;
        assert_status(pwk_find_path(level.query, ends[0], ends[1], &options, &path), PWK_PARTIAL);
        if (round % 2 == 0) {
            assert_near(path.length, 6 + x - level.config.agent.radius, 0.02);
        }
        scene_destroy(&level);
    }
}

static void spans_can_be_marked_between_the_stages(void **state)
{
    (void)state;
    scene level = scene_create();
    add_floor(&level, 1, 1, 3, 3, 1.5f);
    pwk_surface *surface = scene_stage(&level, 0, STAGE_FILTER).surface;
    pwk_floor span;
    assert_int_equal(pwk_surface_floor_count(surface), 64);
    assert_ok(pwk_surface_set_area(surface, 9, PWK_AREA_JUMP));
    assert_ok(pwk_surface_get_floor(surface, 9, &span));
    assert_true(span.walkable && span.area == PWK_AREA_JUMP);
    assert_true(span.centre.x == 1.375f && span.centre.y == 1.5f && span.centre.z == 1.375f);
    assert_status(pwk_surface_get_floor(surface, 64, &span), PWK_ERROR_ARGUMENT);
    assert_status(pwk_surface_set_area(surface, 9, PWK_AREA_COUNT), PWK_ERROR_ARGUMENT);
    scene_destroy(&level);
}

static void islands_are_culled_across_tiles(void **state)
{
    (void)state;
    scene level = scene_create();
    add_floor(&level, -1.75f, -1.75f, 1.75f, 1.75f, 0); /* 6.25 in all, but less than 4 in each tile. */
    add_floor(&level, 30.75f, 5, 33.25f, 7.5f, 0);      /* 2.25 over two tiles. */
    scene_bake(&level);
    assert_true(has_ground(&level, (pwk_vec3){0.5f, 0, 0.5f}, 0.1f));
    assert_false(has_ground(&level, (pwk_vec3){32, 0, 6.5f}, 0.1f));
    const pwk_mesh_info *info = pwk_mesh_get_info(level.mesh);
    assert_true(info->polygon_count == 4 && info->stored_polygon_count == 6 && info->island_count == 1);
    assert_near(info->plan_area, 6.25, 1e-9);
    scene_destroy(&level);
}

static void seeds_keep_only_what_they_reach(void **state)
{
    (void)state;
    const pwk_vec3 seeds[] = {{5, 3.2f, 5}, {55, 0, 5}, {90, 0, 5}};
    scene level = scene_create();
    level.config.seeds = seeds;
    level.config.seed_count = 2;
    add_floor(&level, 0, 0, 40, 10, 0);
    add_floor(&level, 0, 0, 40, 10, 3);
    add_floor(&level, 50, 0, 60, 10, 0);
    scene_bake(&level);
    assert_true(has_ground(&level, (pwk_vec3){38, 3, 5}, 0.1f) && has_ground(&level, seeds[1], 0.1f));
    assert_false(has_ground(&level, (pwk_vec3){5, 0, 5}, 0.1f));

    pwk_baked baked;
    pwk_error error;
    level.config.seed_count = 3;
    assert_status(pwk_bake(&level.level, &level.config, &baked, &error), PWK_ERROR_ARGUMENT);
    assert_contains(error.message, "seeds[2] at (90, 0, 5)");
    scene_destroy(&level);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_area_id_survives_with_its_name),
        cmocka_unit_test(not_walkable_triangles_win_and_keep_the_radius),
        cmocka_unit_test(volumes_mark_their_shapes_on_their_storey),
        cmocka_unit_test(a_volume_blocks_or_marks_however_thin_it_is),
        cmocka_unit_test(spans_can_be_marked_between_the_stages),
        cmocka_unit_test(islands_are_culled_across_tiles),
        cmocka_unit_test(seeds_keep_only_what_they_reach),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
