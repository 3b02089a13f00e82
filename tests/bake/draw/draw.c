/* Debug drawing of the stages and of the mesh, measured by what it covers. */
#include "tests/support/scene.h"

typedef struct canvas {
    double area, lengths[4];
} canvas;

static void measure_triangle(void *user, const pwk_vec3 corners[3], pwk_color color)
{
    (void)color;
    ((canvas *)user)->area += plan_turn(corners[0], corners[1], corners[2]) / 2;
}

static void measure_line(void *user, pwk_vec3 from, pwk_vec3 to, pwk_line_kind kind)
{
    ((canvas *)user)->lengths[kind] += plan_distance(from, to);
}

static void assert_drawn(canvas *drawn, double area, double walls)
{
    assert_near(drawn->area, area, 0.01);
    assert_near(drawn->lengths[PWK_LINE_WALL], walls, 0.01);
    *drawn = (canvas){0};
}

static void each_stage_draws_what_it_holds(void **state)
{
    (void)state;
    canvas drawn = {0};
    const pwk_drawer drawer = {measure_triangle, measure_line, &drawn};
    scene level = scene_create();
    add_ramp(&level, 1, 1, 11, 7, 0, 3);
    const staged_tile tile = scene_stage(&level, 0, STAGE_DETAIL);
    pwk_draw_voxels(tile.voxels, &drawer);
    assert_drawn(&drawn, 60, 0);
    pwk_draw_surface(tile.surface, PWK_SURFACE_AREAS, &drawer);
    assert_drawn(&drawn, 60, 0);
    pwk_draw_surface(tile.surface, PWK_SURFACE_DISTANCES, &drawer);
    assert_drawn(&drawn, 9 * 5, 0);
    pwk_draw_surface(tile.surface, PWK_SURFACE_REGIONS, &drawer);
    assert_drawn(&drawn, 9 * 5, 0);
    pwk_draw_contours(tile.contours, &drawer);
    assert_drawn(&drawn, 0, 28);
    pwk_draw_polygons(tile.polygons, &drawer);
    assert_drawn(&drawn, 9 * 5, 28);
    pwk_draw_detail(tile.detail, &drawer);
    assert_drawn(&drawn, 9 * 5, 0);
    scene_destroy(&level);
}

static void the_mesh_draws_each_wall_and_seam_once(void **state)
{
    (void)state;
    canvas drawn = {0};
    scene level = scene_create();
    add_hills(&level, 40);
    scene_bake(&level);
    pwk_draw_mesh(level.mesh, PWK_MESH_AREAS, &(pwk_drawer){measure_triangle, measure_line, &drawn});
    assert_near(drawn.lengths[PWK_LINE_INNER], 2 * 39, 0.01);
    assert_true(drawn.lengths[PWK_LINE_DETAIL] > 100);
    assert_drawn(&drawn, 39 * 39, 4 * 39);
    pwk_draw_mesh(level.mesh, PWK_MESH_ISLANDS, &(pwk_drawer){.triangle = measure_triangle, .user = &drawn});
    assert_drawn(&drawn, 39 * 39, 0);
    scene_destroy(&level);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_stage_draws_what_it_holds),
        cmocka_unit_test(the_mesh_draws_each_wall_and_seam_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
