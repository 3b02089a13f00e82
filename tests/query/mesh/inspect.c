/* Reading a mesh's polygons, portals and settings. */
#include "tests/support/scene.h"

static bool has_portal_back(const pwk_mesh *mesh, pwk_polygon_id polygon, pwk_portal out)
{
    pwk_portal back;
    for (uint32_t i = 0; pwk_mesh_get_portal(mesh, out.to, i, &back) == PWK_OK; i++) {
        if (back.to.value == polygon.value && plan_distance(back.a, out.b) == 0 &&
            plan_distance(back.b, out.a) == 0) {
            return fabsf(back.a.y - out.b.y) < 0.01f;
        }
    }
    return false;
}

static void every_portal_leads_back_and_tiles_lose_no_connection(void **state)
{
    (void)state;
    const uint32_t tile_sizes[] = {512, 8, 21, 64};
    uint32_t islands = 0;
    for (size_t i = 0; i < COUNT_OF(tile_sizes); i++) {
        scene level = scene_create();
        level.config.tile_size = tile_sizes[i];
        level.config.min_island_area = 0.001f; /* Larger tiles have a coarser lattice. */
        add_random_building(&level, 4);
        scene_bake(&level);
        uint32_t count = 0;
        for (pwk_polygon_id polygon = {0}; (polygon = pwk_mesh_next_polygon(level.mesh, polygon)).value;
             count++) {
            pwk_portal portal;
            for (uint32_t k = 0; pwk_mesh_get_portal(level.mesh, polygon, k, &portal) == PWK_OK; k++) {
                assert_true(has_portal_back(level.mesh, polygon, portal));
            }
        }
        islands = i == 0 ? level.baked.island_count : islands;
        assert_int_equal(count, level.baked.polygon_count);
        assert_int_equal(pwk_mesh_get_info(level.mesh)->island_count, islands);
        scene_destroy(&level);
    }
}

static void info_gives_back_the_settings_and_the_frame(void **state)
{
    (void)state;
    const pwk_frame frame = {{5e5, 4e6, 120}, 0.01, PWK_UP_Z};
    scene level = scene_create();
    level.level.frame = &frame;
    level.config.agent.radius = 1;
    add_floor(&level, 0, 0, 10, 20, 3);
    scene_bake(&level);
    const pwk_mesh_info *info = pwk_mesh_get_info(level.mesh);
    assert_true(info->frame.origin.y == 4e6 && info->frame.scale == 0.01 && info->frame.up == PWK_UP_Z);
    assert_true(info->settings.cell_size == 0.5f && info->settings.winding == PWK_WINDING_CCW);
    assert_true(info->bounds.min.x == 1 && info->bounds.max.z == 19 && info->bounds.max.y == 3);
    assert_int_equal(info->byte_count, level.baked.size);
    scene_destroy(&level);
}

static void unknown_ids_and_indices_are_refused(void **state)
{
    (void)state;
    scene level = scene_create();
    pwk_polygon_info info;
    pwk_vec3 corners[3];
    add_floor(&level, 0, 0, 10, 10, 0);
    scene_bake(&level);
    const pwk_polygon_id only = pwk_mesh_next_polygon(level.mesh, (pwk_polygon_id){0});
    assert_status(pwk_mesh_get_polygon(level.mesh, (pwk_polygon_id){0}, &info), PWK_ERROR_STALE_ID);
    assert_status(pwk_mesh_get_polygon(level.mesh, (pwk_polygon_id){only.value + 1}, &info),
                  PWK_ERROR_STALE_ID);
    assert_status(pwk_mesh_get_corner(level.mesh, only, 4, corners), PWK_ERROR_ARGUMENT);
    assert_status(pwk_mesh_get_triangle(level.mesh, only, 2, corners), PWK_ERROR_ARGUMENT);
    scene_destroy(&level);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_portal_leads_back_and_tiles_lose_no_connection),
        cmocka_unit_test(info_gives_back_the_settings_and_the_frame),
        cmocka_unit_test(unknown_ids_and_indices_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
