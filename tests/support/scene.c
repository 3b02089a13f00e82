#include "tests/support/scene.h"

scene scene_create(void)
{
    scene made = {.config = pwk_bake_config_default()};
    made.config.thread_count = 1;
    return made;
}

void scene_destroy(scene *self)
{
    pwk_query_destroy(self->query);
    pwk_mesh_destroy(self->mesh);
    pwk_baked_free(&self->baked);
    pwk_arena_destroy(self->arena);
    pwk_plan_destroy(self->plan);
    free(self->vertices);
    free(self->indices);
    free(self->areas);
}

pwk_vec3 scene_point(const scene *self, double x, double y, double z)
{
    const double angle = self->turn * PI / 180;
    return (pwk_vec3){(float)(x * cos(angle) - z * sin(angle)), (float)y,
                      (float)(x * sin(angle) + z * cos(angle))};
}

static void *resize(void *items, size_t size)
{
    void *resized = realloc(items, size);
    assert_that(resized, "out of memory");
    return resized;
}

void add_triangle(scene *self, pwk_vec3 a, pwk_vec3 b, pwk_vec3 c)
{
    const size_t count = self->level.triangle_count;
    if ((count & (count - 1)) == 0) {
        self->level.vertices = self->vertices =
            resize(self->vertices, (6 * count + 3) * sizeof *self->vertices);
        self->level.indices = self->indices = resize(self->indices, (6 * count + 3) * sizeof *self->indices);
        self->level.areas = self->areas = resize(self->areas, 2 * count + 1);
    }
    const pwk_vec3 corners[3] = {a, b, c};
    for (uint32_t i = 0; i < 3; i++) {
        self->indices[3 * count + i] = self->level.vertex_count;
        self->vertices[self->level.vertex_count++] =
            scene_point(self, corners[i].x, corners[i].y, corners[i].z);
    }
    self->areas[self->level.triangle_count++] = self->area;
}

void add_quad(scene *self, pwk_vec3 a, pwk_vec3 b, pwk_vec3 c, pwk_vec3 d)
{
    add_triangle(self, a, b, c);
    add_triangle(self, a, c, d);
}

void add_ramp(scene *self, float west, float north, float east, float south, float west_y, float east_y)
{
    add_quad(self, (pwk_vec3){west, west_y, north}, (pwk_vec3){west, west_y, south},
             (pwk_vec3){east, east_y, south}, (pwk_vec3){east, east_y, north});
}

void add_floor(scene *self, float west, float north, float east, float south, float y)
{
    add_ramp(self, west, north, east, south, y, y);
}

static void add_prism(scene *self, const pwk_vec3 outline[4], float bottom, float top)
{
    pwk_vec3 low[4];
    pwk_vec3 high[4];
    for (uint32_t i = 0; i < 4; i++) {
        low[i] = (pwk_vec3){outline[i].x, bottom, outline[i].z};
        high[i] = (pwk_vec3){outline[i].x, top, outline[i].z};
    }
    for (uint32_t i = 0; i < 4; i++) {
        add_quad(self, low[i], low[(i + 1) % 4], high[(i + 1) % 4], high[i]);
    }
    add_quad(self, high[0], high[1], high[2], high[3]);
    add_quad(self, low[3], low[2], low[1], low[0]);
}

void add_box(scene *self, float west, float north, float east, float south, float bottom, float top)
{
    add_prism(self,
              (const pwk_vec3[]){{west, 0, north}, {west, 0, south}, {east, 0, south}, {east, 0, north}},
              bottom, top);
}

static pwk_vec3 spiral_point(int step, double radius, float pitch)
{
    return (pwk_vec3){(float)(radius * cos(step * PI / 24)), pitch * (float)step / 48,
                      (float)(radius * sin(step * PI / 24))};
}

void add_spiral(scene *self, int turns, float pitch)
{
    for (int step = 0; step < 48 * turns; step++) {
        add_quad(self, spiral_point(step, 1.5, pitch), spiral_point(step + 1, 1.5, pitch),
                 spiral_point(step + 1, 5, pitch), spiral_point(step, 5, pitch));
    }
}

double hill_height(double x, double z)
{
    return 1.5 * sin(x / 4) * cos(z / 5) + 0.3 * sin((x + z) / 2);
}

static pwk_vec3 hill_point(int x, int z)
{
    return (pwk_vec3){(float)x / 2, (float)hill_height(x / 2.0, z / 2.0), (float)z / 2};
}

void add_hills(scene *self, int size)
{
    for (int z = 0; z < 2 * size; z++) {
        for (int x = 0; x < 2 * size; x++) {
            add_quad(self, hill_point(x, z), hill_point(x, z + 1), hill_point(x + 1, z + 1),
                     hill_point(x + 1, z));
        }
    }
}

static void add_random_block(scene *self, uint64_t *seed, float bottom, float height)
{
    const float x = random_between(seed, 2, bottom > 0 ? 18 : 38);
    const float z = random_between(seed, 2, 38);
    const float angle = random_below(seed, 3) ? random_between(seed, 0, 3.2f) : 0;
    const float half_length = random_between(seed, 0.1f, 3);
    const float half_width = random_between(seed, 0.05f, 1);
    pwk_vec3 outline[4];
    for (uint32_t i = 0; i < 4; i++) {
        const float along = i < 2 ? -half_length : half_length;
        const float across = i == 1 || i == 2 ? half_width : -half_width;
        outline[i] = (pwk_vec3){x + along * cosf(angle) - across * sinf(angle), 0,
                                z + along * sinf(angle) + across * cosf(angle)};
    }
    add_prism(self, outline, bottom, bottom + height);
}

void add_random_building(scene *self, uint64_t seed)
{
    add_floor(self, 0, 0, 40, 40, 0);
    add_floor(self, 0, 0, 20, 40, 4);
    add_ramp(self, 20, 2, 30, 7, 4, 0);
    add_ramp(self, 20, 31, 33, 35, 4, 0);
    for (uint32_t i = 0; i < 40; i++) {
        add_random_block(self, &seed, i % 3 ? 0 : 4, i % 5 ? random_between(&seed, 0.5f, 1.9f) : 0.3f);
    }
    for (uint32_t i = 0; i < 6; i++) {
        self->area = i % 2 ? PWK_AREA_GRASS : PWK_AREA_WATER;
        add_random_block(self, &seed, 0, 0.0001f);
    }
    self->area = PWK_AREA_WALKABLE;
}

uint32_t scene_tile_count(scene *self)
{
    if (!self->plan) {
        pwk_error error = {0};
        assert_that(pwk_plan_create(&self->level, &self->config, &self->plan, &error) == PWK_OK, "%s",
                    error.message);
        assert_ok(pwk_arena_create(NULL, &self->arena));
    }
    return pwk_plan_tile_count(self->plan);
}

staged_tile scene_stage(scene *self, uint32_t tile, stage last)
{
    staged_tile made = {0};
    assert_true(tile < scene_tile_count(self));
    assert_ok(pwk_voxelize(self->plan, tile, self->arena, &made.voxels));
    assert_ok(last >= STAGE_FILTER ? pwk_filter_surface(made.voxels, self->arena, &made.surface) : PWK_OK);
    pwk_mark_volumes(made.surface);
    assert_ok(last >= STAGE_ERODE ? pwk_erode(made.surface, self->arena) : PWK_OK);
    assert_ok(last >= STAGE_DISTANCE ? pwk_build_distance_field(made.surface, self->arena) : PWK_OK);
    assert_ok(last >= STAGE_REGIONS ? pwk_build_regions(made.surface, self->arena) : PWK_OK);
    assert_ok(last >= STAGE_CONTOURS ? pwk_build_contours(made.surface, self->arena, &made.contours)
                                     : PWK_OK);
    assert_ok(last >= STAGE_POLYGONS ? pwk_build_polygons(made.contours, self->arena, &made.polygons)
                                     : PWK_OK);
    assert_ok(last >= STAGE_DETAIL ? pwk_build_detail(made.polygons, self->arena, &made.detail) : PWK_OK);
    return made;
}

void scene_bake(scene *self)
{
    pwk_error error = {0};
    assert_that(pwk_bake(&self->level, &self->config, &self->baked, &error) == PWK_OK, "%s", error.message);
    assert_that(pwk_mesh_load(self->baked.data, self->baked.size, NULL, &self->mesh, &error) == PWK_OK, "%s",
                error.message);
    assert_ok(pwk_query_create(self->mesh, NULL, &self->query, NULL));
}

bool has_ground(scene *self, pwk_vec3 point, float tolerance)
{
    pwk_query_options options = pwk_query_options_default();
    options.snap_sideways = 0;
    options.snap_vertical = tolerance;
    pwk_location nearest;
    return pwk_find_nearest(self->query, point, &options, &nearest) == PWK_OK;
}

pwk_location random_location(scene *self, uint64_t *seed)
{
    pwk_location location = {0};
    for (uint32_t skip = random_below(seed, pwk_mesh_get_info(self->mesh)->polygon_count) + 1; skip > 0;
         skip--) {
        location.polygon = pwk_mesh_next_polygon(self->mesh, location.polygon);
    }
    pwk_polygon_info info;
    pwk_vec3 corners[3];
    assert_ok(pwk_mesh_get_polygon(self->mesh, location.polygon, &info));
    assert_ok(pwk_mesh_get_triangle(self->mesh, location.polygon, random_below(seed, info.triangle_count),
                                    corners));
    const float u = random_between(seed, 0.05f, 0.9f);
    const float v = random_between(seed, 0.02f, 0.95f - u);
    const float w = 1 - u - v;
    location.point = (pwk_vec3){u * corners[0].x + v * corners[1].x + w * corners[2].x,
                                u * corners[0].y + v * corners[1].y + w * corners[2].y,
                                u * corners[0].z + v * corners[1].z + w * corners[2].z};
    return location;
}

double plan_distance(pwk_vec3 a, pwk_vec3 b)
{
    return hypot((double)a.x - b.x, (double)a.z - b.z);
}

double plan_length(const pwk_path *path)
{
    double length = 0;
    for (uint32_t i = 1; i < path->point_count; i++) {
        length += plan_distance(path->points[i - 1], path->points[i]);
    }
    return length;
}

double plan_turn(pwk_vec3 a, pwk_vec3 b, pwk_vec3 c)
{
    return ((double)b.z - a.z) * ((double)c.x - a.x) - ((double)b.x - a.x) * ((double)c.z - a.z);
}
