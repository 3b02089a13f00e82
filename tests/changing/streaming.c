/* Tiles that are read one by one, and files that are joined. */
#include "common/src/archive.h"
#include "tests/changing/archipelago.h"

static bool read_baked(void *user, uint64_t offset, void *buffer, size_t size)
{
    memcpy(buffer, (const char *)((const pwk_baked *)user)->data + offset, size);
    return true;
}

typedef struct stream {
    pwk_catalogue *catalogue;
    pwk_arena *arena;
    pwk_mesh *mesh;
    pwk_query *query;
} stream;

static stream open_stream(scene *level)
{
    stream self;
    assert_ok(pwk_catalogue_create(&(pwk_reader){read_baked, &level->baked, level->baked.size}, NULL, NULL,
                                   &self.catalogue, NULL));
    assert_ok(pwk_arena_create(NULL, &self.arena));
    assert_ok(pwk_mesh_create(self.catalogue, NULL, &self.mesh, NULL));
    assert_ok(pwk_query_create(self.mesh, NULL, &self.query, NULL));
    return self;
}

static void close_stream(stream *self)
{
    pwk_query_destroy(self->query);
    pwk_mesh_destroy(self->mesh);
    pwk_arena_destroy(self->arena);
    pwk_catalogue_destroy(self->catalogue);
}

static void stream_tile(stream *self, uint32_t index, bool is_wanted)
{
    pwk_placed_tile tile = {0};
    assert_ok(pwk_catalogue_get_place(self->catalogue, index, &tile.place));
    assert_ok(is_wanted ? pwk_catalogue_read_tile(self->catalogue, tile.place, self->arena, &tile, NULL)
                        : PWK_OK);
    assert_ok(pwk_mesh_swap_tiles(self->mesh, &tile, 1, NULL));
    pwk_arena_reset(self->arena);
}

/* However little is loaded, it shows what the whole mesh shows there, and nothing else. */
static void assert_shows_its_part(const stream *self, const scene *whole)
{
    uint32_t count = 0;
    for (pwk_polygon_id id = {0}; (id = pwk_mesh_next_polygon(whole->mesh, id)).value;) {
        pwk_vec3 corners[3];
        assert_ok(pwk_mesh_get_triangle(whole->mesh, id, 0, corners));
        const pwk_vec3 inside = point_between(point_between(corners[0], corners[1], 0.5), corners[2], 0.3);
        count += pwk_mesh_get_tile(self->mesh, pwk_tile_place_at(&whole->baked.settings, inside)).size > 0;
    }
    assert_int_equal(pwk_mesh_get_info(self->mesh)->polygon_count, count);
}

static void tiles_come_and_go_in_any_order(void **state)
{
    (void)state;
    for (uint64_t number = 0; number < 12; number++) {
        archipelago land;
        archipelago_create(&land, number);
        stream self = open_stream(&land.fresh);
        const uint32_t count = pwk_catalogue_tile_count(self.catalogue);
        for (uint32_t step = 0; step < 2 * count; step++) {
            const uint32_t index = random_below(&land.seed, count);
            stream_tile(&self, index, random_below(&land.seed, 4));
            assert_shows_its_part(&self, &land.fresh);
        }
        for (uint32_t index = count; index-- > 0;) {
            stream_tile(&self, index, true);
        }
        assert_same_mesh(self.mesh, self.query, &land.fresh, &land.seed);
        close_stream(&self);
        scene_destroy(&land.fresh);
    }
}

static void assert_is_empty(const stream *self)
{
    const pwk_mesh_info *info = pwk_mesh_get_info(self->mesh);
    pwk_location place;
    pwk_path path;
    uint64_t seed = 1;
    assert_true(info->tile_count + info->polygon_count + info->stored_polygon_count + info->island_count +
                    info->link_count ==
                0);
    assert_true(info->plan_area == 0 && info->bounds.min.x == 0 && info->bounds.max.x == 0);
    assert_int_equal(pwk_mesh_next_polygon(self->mesh, (pwk_polygon_id){0}).value, 0);
    assert_status(pwk_find_path(self->query, (pwk_vec3){-18, 0, -18}, (pwk_vec3){0}, NULL, &path),
                  PWK_OFF_MESH);
    assert_status(pwk_find_random_point(self->query, &seed, NULL, &place), PWK_OFF_MESH);
    assert_ok(pwk_mesh_update_tables(self->mesh, UINT32_MAX));
}

static void a_mesh_may_have_no_tiles(void **state)
{
    (void)state;
    archipelago land;
    archipelago_create(&land, 3);
    stream self = open_stream(&land.fresh);
    const uint32_t count = pwk_catalogue_tile_count(self.catalogue);
    assert_is_empty(&self);
    for (uint32_t step = 0; step < 2 * count; step++) {
        stream_tile(&self, step % count, step < count);
    }
    assert_is_empty(&self);
    close_stream(&self);
    scene_destroy(&land.fresh);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiles_come_and_go_in_any_order),
        cmocka_unit_test(a_mesh_may_have_no_tiles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
