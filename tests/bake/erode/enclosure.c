/* No ground inside solids, and all of it in what only looks like one. */
#include "tests/bake/support/edited_scene.h"

typedef void builder(scene *level);

/* Each stands round the origin. */
typedef struct shape {
    const char *name;
    builder *add;
} shape;

static void add_wide_floor(scene *level)
{
    add_floor(level, -50, -50, 50, 50, 0);
}

/* Without a bottom; it leans in if `top` is less than `foot`. */
static void add_shell(scene *level, float foot, float top, float bottom_y, float top_y)
{
    for (int side = 0; side < 4; side++, level->turn += 90) {
        add_quad(level, (pwk_vec3){foot, bottom_y, foot}, (pwk_vec3){foot, bottom_y, -foot},
                 (pwk_vec3){top, top_y, -top}, (pwk_vec3){top, top_y, top});
    }
}

/* ---- Solids ---- */

static void add_crate(scene *level)
{
    add_wide_floor(level);
    add_box(level, -2, -2, 2, 2, 0, 3);
}

static void add_block_of_many_tiles(scene *level)
{
    add_wide_floor(level);
    add_box(level, -34, -34, 34, 34, -1, 20);
}

static void add_bottomless_box(scene *level)
{
    add_wide_floor(level);
    add_shell(level, 3, 3, 0, 3);
    add_floor(level, -3, -3, 3, 3, 3);
}

static void add_tower_with_a_spire(scene *level)
{
    add_wide_floor(level);
    add_shell(level, 4, 4, 0, 30);
    add_shell(level, 4, 0, 30, 50);
}

static void add_mound(scene *level)
{
    add_wide_floor(level);
    add_shell(level, 12, 0, 0, 6);
}

static void add_boulder(scene *level)
{
    add_wide_floor(level);
    add_shell(level, 2, 4, -1, 3);
    add_shell(level, 4, 0, 3, 9);
}

static void add_overlapping_boxes(scene *level)
{
    add_wide_floor(level);
    add_box(level, -9, -3, 9, 3, 0, 3);
    add_box(level, -3, -9, 3, 9, 0, 3);
    add_box(level, 1, 1, 2, 2, 0, 1);
}

static void add_box_over_a_ledge(scene *level)
{
    add_floor(level, -20, -2.5f, 20, 2.5f, 0);
    add_box(level, -3, -4, 3, 4, 0, 3);
}

static void add_crate_in_a_hall(scene *level)
{
    add_crate(level);
    add_floor(level, 50, -50, -50, 50, 4);
    add_box(level, -70, -70, 70, 70, -10, 60);
}

static void add_crate_under_stray_leaves(scene *level)
{
    add_wide_floor(level);
    add_box(level, -9, -9, 9, 9, 0, 3);
    for (int side = 0; side < 4; side++, level->turn += 90) {
        add_floor(level, 9, 0, 7, 1.5f, 5);
        add_floor(level, 7, 4, 9, 5.5f, 5);
    }
}

/* ---- Not solids ---- */

/* Its walls are inside out, and have no tops. */
static void add_room_with_flipped_faces(scene *level)
{
    add_wide_floor(level);
    add_shell(level, 4, 4, 0, 3);
    add_floor(level, -6, -6, 6, 6, 5);
    add_floor(level, 6, -6, -6, 6, 4);
    for (int side = 0; side < 4; side++, level->turn += 90) {
        add_floor(level, 5, -5, 4, 5, 3);
    }
}

static void add_sealed_room(scene *level)
{
    add_wide_floor(level);
    for (int side = 0; side < 4; side++, level->turn += 90) {
        add_box(level, 4, -4.3f, 4.3f, 4.3f, 0, 3);
    }
    add_box(level, -4.3f, -4.3f, 4.3f, 4.3f, 3, 3.3f);
}

static void add_room_of_inward_faces(scene *level)
{
    add_wide_floor(level);
    add_shell(level, 4, 4, 3, 0);
    add_floor(level, -4, -4, 4, 4, 3);
}

static void add_deck(scene *level)
{
    add_floor(level, -6, -6, 6, 6, 0);
    add_floor(level, -6, -6, 6, 6, 3);
}

static void add_lean_to(scene *level)
{
    add_floor(level, -6, -6, 9, 6, 0);
    add_ramp(level, -6, -6, 9, 6, 6, 0.5f);
}

static void add_open_pen(scene *level)
{
    add_wide_floor(level);
    add_shell(level, 4, 4, 0, 3);
}

static void add_level_in_a_sky_box(scene *level)
{
    add_floor(level, -20, -20, 20, 20, 0);
    add_box(level, -20, -20, 20, 20, -10, 40);
    add_box(level, 5, 5, 7, 7, 0, 1);
}

/* Its walls have one side, and it stands in a sky box that faces outward. */
static void add_shed_with_a_door(scene *level)
{
    add_wide_floor(level);
    add_box(level, -70, -70, 70, 70, -10, 60);
    add_floor(level, -4, -4, 4, 4, 3);
    for (int side = 0; side < 4; side++, level->turn += 90) {
        const float end = side == 0 ? -2 : -4;
        add_quad(level, (pwk_vec3){4, 0, 4}, (pwk_vec3){4, 0, end}, (pwk_vec3){4, 3, end},
                 (pwk_vec3){4, 3, 4});
    }
}

static void add_floor_of_brushes(scene *level)
{
    add_box(level, -9, -9, 3, 9, -5, 0);
    add_box(level, -3, -9, 9, 9, -4, 0);
    add_box(level, -12, -12, 12, 12, -9, -3);
}

static void assert_ground_within(const shape *shapes, size_t count, bool is_wanted)
{
    for (size_t i = 0; i < 4 * count; i++) {
        scene level = scene_create();
        level.turn = 31.0 * (double)(i % 4);
        level.config.tile_size = i % 2 ? 128 : 40;
        level.config.winding = PWK_WINDING_CCW;
        shapes[i / 4].add(&level);
        scene_bake(&level);
        assert_that(has_ground(&level, scene_point(&level, -1, 0, -1), 0.2f) == is_wanted, "%s, turned by %g",
                    shapes[i / 4].name, fmod(level.turn, 360));
        assert_int_equal(pwk_mesh_get_info(level.mesh)->polygon_count, level.baked.polygon_count);
        scene_destroy(&level);
    }
}

static void solids_have_no_ground_inside(void **state)
{
    (void)state;
    const shape shapes[] = {{"crate", add_crate},
                            {"block", add_block_of_many_tiles},
                            {"bottomless", add_bottomless_box},
                            {"tower", add_tower_with_a_spire},
                            {"mound", add_mound},
                            {"boulder", add_boulder},
                            {"overlapping", add_overlapping_boxes},
                            {"over a ledge", add_box_over_a_ledge},
                            {"in a hall", add_crate_in_a_hall},
                            {"under leaves", add_crate_under_stray_leaves}};
    assert_ground_within(shapes, COUNT_OF(shapes), false);
}

static void rooms_shelters_and_sky_boxes_keep_theirs(void **state)
{
    (void)state;
    const shape shapes[] = {{"sealed room", add_sealed_room},
                            {"inward faces", add_room_of_inward_faces},
                            {"deck", add_deck},
                            {"lean-to", add_lean_to},
                            {"pen", add_open_pen},
                            {"sky box", add_level_in_a_sky_box},
                            {"shed", add_shed_with_a_door},
                            {"brushes", add_floor_of_brushes},
                            {"flipped", add_room_with_flipped_faces}};
    assert_ground_within(shapes, COUNT_OF(shapes), true);
}

static void without_a_winding_nothing_has_an_inside(void **state)
{
    (void)state;
    scene level = scene_create();
    level.config.winding = PWK_WINDING_BOTH;
    add_crate(&level);
    scene_bake(&level);
    assert_true(has_ground(&level, (pwk_vec3){0, 0, 0}, 0.2f));
    scene_destroy(&level);
}

static void a_piece_hides_the_ground_in_it_until_it_goes(void **state)
{
    (void)state;
    edited_scene self = edited_create(plain_scene());
    scene block = scene_create();
    add_box(&block, -9, -9, 9, 9, 0, 3);
    const pwk_edit_id id = edited_add(&self, &block, turned((pwk_vec3){16, 0, 16}, 20));
    edited_update(&self);
    assert_int_equal(area_at(&self, (pwk_vec3){16, 0, 16}), PWK_AREA_NOT_WALKABLE);
    assert_int_equal(area_at(&self, (pwk_vec3){16, 3, 16}), PWK_AREA_WALKABLE);
    assert_ok(pwk_editor_remove(self.editor, id, NULL));
    edited_update(&self);
    assert_int_equal(area_at(&self, (pwk_vec3){16, 0, 16}), PWK_AREA_WALKABLE);
    scene_destroy(&block);
    edited_destroy(&self);
}

static void a_carver_neither_opens_a_solid_nor_makes_one(void **state)
{
    (void)state;
    scene level = scene_create();
    add_shed_with_a_door(&level);
    add_box(&level, 10, 10, 18, 18, 0, 3);
    edited_scene self = edited_create(level);
    edited_carve(&self, pwk_carver_box((pwk_vec3){1, 3, 3}), pwk_pose_at((pwk_vec3){4, 0, -3}));
    edited_carve(&self, pwk_carver_box((pwk_vec3){1, 1, 12}), pwk_pose_at((pwk_vec3){14, 0, 14}));
    edited_update(&self);
    assert_int_equal(area_at(&self, (pwk_vec3){0, 0, 0}), PWK_AREA_WALKABLE);
    assert_int_equal(area_at(&self, (pwk_vec3){12, 0, 14}), PWK_AREA_NOT_WALKABLE);
    edited_destroy(&self);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(solids_have_no_ground_inside),
        cmocka_unit_test(rooms_shelters_and_sky_boxes_keep_theirs),
        cmocka_unit_test(without_a_winding_nothing_has_an_inside),
        cmocka_unit_test(a_piece_hides_the_ground_in_it_until_it_goes),
        cmocka_unit_test(a_carver_neither_opens_a_solid_nor_makes_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
