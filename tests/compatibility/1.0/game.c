/* A small game, as written against release 1.0. It must build and pass with every later one: never edit it.
 *
 * It runs in a folder with yard.obj and yard.json. */
#include <polywalk/behaviours.h>
#include <polywalk/config.h>
#include <polywalk/corridor.h>
#include <polywalk/detour.h>
#include <polywalk/editor.h>
#include <polywalk/explain.h>
#include <polywalk/export.h>
#include <polywalk/format.h>
#include <polywalk/grid.h>
#include <polywalk/requests.h>
#include <polywalk/spatial.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(condition) expect(condition, #condition)
#define TRY(call) expect((call) == PWK_OK, #call)

enum {
    WORKERS = 2,
    PATIENCE = 3000 /* Frames. */
};

typedef struct game {
    pwk_config *config;
    pwk_level level;
    pwk_mesh *mesh;
    pwk_editor *editor;
    pwk_query *query;
    pwk_thread_pool *pool;
    pwk_task_runner runner;
    pwk_query *crowd_queries[WORKERS];
    pwk_planner planners[WORKERS];
    pwk_crowd_config crowd_config;
    pwk_crowd *crowd;
} game;

static const pwk_vec3 west = {2, 0, 2}, east = {18, 0, 2}, gateway = {10, 0, 17};
static const float frame_seconds = 1.0f / 30;
static pwk_error error;

static void expect(bool holds, const char *text)
{
    if (!holds) {
        (void)fprintf(stderr, "failed: %s\n%s\n", text, error.message);
        exit(1);
    }
}

static void load_world(game *self)
{
    TRY(pwk_config_read("yard.json", &self->config, &error));
    TRY(pwk_obj_read("yard.obj", pwk_config_obj_options(self->config), &self->level, &error));
    pwk_bake_config config = *pwk_config_for_level(self->config, &self->level);
    config.keep_voxels = true;
    config.runner = &self->runner;

    pwk_baked baked;
    TRY(pwk_bake(&self->level, &config, &baked, &error));
    TRY(pwk_format_validate(baked.data, baked.size, &error));
    TRY(pwk_mesh_load(baked.data, baked.size, NULL, &self->mesh, &error));
    TRY(pwk_editor_load(baked.data, baked.size, NULL, &self->editor, &error));
    EXPECT(pwk_mesh_get_info(self->mesh)->polygon_count == baked.polygon_count);
    pwk_baked_free(&baked);
    TRY(pwk_query_create(self->mesh, NULL, &self->query, &error));
}

static void start(game *self)
{
    TRY(pwk_thread_pool_create(WORKERS, NULL, &self->pool, &error));
    self->runner = pwk_thread_pool_runner(self->pool);
    load_world(self);
    for (int i = 0; i < WORKERS; i++) {
        TRY(pwk_query_create(self->mesh, NULL, &self->crowd_queries[i], &error));
        self->planners[i] = pwk_query_planner(self->crowd_queries[i]);
    }
    self->crowd_config = pwk_crowd_config_default();
    self->crowd_config.planners = self->planners;
    self->crowd_config.planner_count = WORKERS;
    self->crowd_config.runner = &self->runner;
    TRY(pwk_crowd_create(&self->crowd_config, &self->crowd, &error));
}

static void stop(game *self)
{
    pwk_crowd_destroy(self->crowd);
    for (int i = 0; i < WORKERS; i++) {
        pwk_query_destroy(self->crowd_queries[i]);
    }
    pwk_query_destroy(self->query);
    pwk_editor_destroy(self->editor);
    pwk_mesh_destroy(self->mesh);
    pwk_thread_pool_destroy(self->pool);
    pwk_level_free(&self->level);
    pwk_config_destroy(self->config);
}

static void play_frame(game *self)
{
    pwk_changed_tiles changed;
    EXPECT(pwk_editor_update(self->editor, 2, &changed, &error) >= PWK_OK);
    TRY(pwk_mesh_swap_tiles(self->mesh, changed.tiles, changed.count, &error));
    EXPECT(pwk_mesh_update_tables(self->mesh, 2000) >= PWK_OK);
    TRY(pwk_crowd_step(self->crowd, frame_seconds, &error));
}

static pwk_tick_result walk_to(game *self, pwk_agent_id agent, pwk_vec3 goal)
{
    pwk_move_to move = pwk_move_to_default(goal);
    pwk_tick_result result = PWK_TICK_RUNNING;
    for (int frame = 0; frame < PATIENCE && result == PWK_TICK_RUNNING; frame++) {
        result = pwk_tick_move_to(&move, self->crowd, agent, &error);
        play_frame(self);
    }
    return result;
}

static void save_and_load(game *self)
{
    size_t size;
    EXPECT(pwk_crowd_save(self->crowd, NULL, 0, &size) == PWK_BUFFER_TOO_SMALL);
    void *saved = malloc(size);
    TRY(pwk_crowd_save(self->crowd, saved, size, &size));
    pwk_crowd_destroy(self->crowd);
    TRY(pwk_crowd_restore(&self->crowd_config, saved, size, &self->crowd, &error));
    free(saved);
}

static void pass_the_gate(game *self)
{
    pwk_agent_id guard;
    pwk_agent_config config = pwk_agent_config_default();
    config.max_speed = 3;
    TRY(pwk_crowd_add_agent(self->crowd, west, &config, &guard, &error));

    pwk_edit_id gate;
    const pwk_carver bars = pwk_carver_box((pwk_vec3){1, 2, 8});
    TRY(pwk_editor_add_carver(self->editor, &bars, pwk_pose_at(gateway), &gate, &error));
    EXPECT(walk_to(self, guard, east) == PWK_TICK_FAILURE && error.status == PWK_PARTIAL);

    TRY(pwk_editor_enable(self->editor, gate, false, &error));
    for (int frame = 0; frame < 30; frame++) {
        play_frame(self);
    }
    save_and_load(self);
    EXPECT(walk_to(self, guard, east) == PWK_TICK_SUCCESS);

    pwk_agent_info info;
    TRY(pwk_crowd_get_agent(self->crowd, guard, &info));
    EXPECT(info.state == PWK_AGENT_ARRIVED && info.position.x > 17);
}

static void look_around(game *self)
{
    pwk_location here, anywhere;
    pwk_ray_hit ray;
    pwk_wall_hit wall;
    uint64_t seed = 1;
    TRY(pwk_find_nearest(self->query, west, NULL, &here));
    TRY(pwk_raycast(self->query, here, east, NULL, &ray));
    EXPECT(ray.blocked && ray.end.point.x < 10 && ray.normal.x < 0);
    TRY(pwk_find_nearest_wall(self->query, here, 5, NULL, &wall));
    EXPECT(wall.found && wall.distance < 2);
    TRY(pwk_find_random_point_in_circle(self->query, &seed, here, 1, NULL, &anywhere));
    EXPECT(anywhere.point.x > 1 && anywhere.point.x < 3);
}

static void request_a_path(game *self)
{
    pwk_filter dry = pwk_filter_default();
    dry.areas &= ~((uint64_t)1 << PWK_AREA_FIRST_USER);
    pwk_request request = pwk_request_default(west, east);
    request.options.filter = &dry;
    request.options.mode = PWK_PATH_FAST;

    const pwk_planner planner = pwk_query_planner(self->query);
    pwk_queue *queue;
    pwk_request_id id;
    pwk_request_info info;
    TRY(pwk_queue_create(&planner, NULL, &queue, &error));
    TRY(pwk_queue_submit(queue, &request, &id, &error));
    do {
        EXPECT(pwk_queue_update(queue, 10, NULL) >= PWK_OK);
        TRY(pwk_queue_get(queue, id, &info));
    } while (info.status == PWK_OUT_OF_BUDGET);
    EXPECT(info.state == PWK_REQUEST_COMPLETED && info.path.waypoints[1].kind == PWK_WAYPOINT_BEND);

    pwk_corridor *corridor;
    pwk_path rest;
    TRY(pwk_corridor_create(self->mesh, NULL, &corridor, &error));
    TRY(pwk_corridor_set_path(corridor, &info.path));
    TRY(pwk_corridor_move_start(corridor, self->query, (pwk_vec3){3, 0, 4}, NULL, NULL));
    TRY(pwk_corridor_get_path(corridor, self->query, UINT32_MAX, NULL, &rest));
    EXPECT(rest.length < info.path.length);
    pwk_corridor_destroy(corridor);
    pwk_queue_destroy(queue);
}

static void ask_why(game *self)
{
    pwk_explanation why;
    TRY(pwk_explain_spot(&self->level, NULL, NULL, (pwk_vec3){9.8f, 0, 5}, &why, &error));
    EXPECT(why.cause == PWK_CAUSE_RADIUS && strcmp(pwk_cause_name(why.cause), "radius") == 0);
}

static void hand_over_to_detour(game *self)
{
    pwk_file_bytes bytes;
    pwk_detour_info info;
    TRY(pwk_detour_export(self->mesh, NULL, &bytes, NULL, &error));
    TRY(pwk_detour_describe(bytes.data, bytes.size, &info, &error));
    EXPECT(info.reference_bits == 32 && info.link_count == 1);
    pwk_file_bytes_free(&bytes);
}

static void play_on_a_grid(void)
{
    const uint8_t walls[] = {0, 1, 0, 0, 1, 0, 0, 0, 0};
    pwk_cell_map map = pwk_cell_map_default(3, 3);
    map.blocked = walls;

    pwk_grid *grid;
    pwk_grid_query *query;
    pwk_path path;
    TRY(pwk_grid_create(&map, NULL, &grid, &error));
    TRY(pwk_grid_query_create(grid, 0, NULL, &query, &error));
    const pwk_vec3 from = pwk_grid_cell_centre(grid, (pwk_cell){0, 0}), to = {2.5f, 0, 0.5f};
    TRY(pwk_grid_find_path(query, from, to, NULL, &path, &error));
    EXPECT(path.length == 6);

    const pwk_grid_edit breach = {.cells = {{1, 0}, 1, 1}, .change = PWK_GRID_OPEN};
    TRY(pwk_grid_apply(grid, &breach, 1, &error));
    TRY(pwk_grid_find_path(query, from, to, NULL, &path, &error));
    EXPECT(path.length == 2);
    pwk_grid_query_destroy(query);
    pwk_grid_destroy(grid);
}

int main(void)
{
    game self = {0};
    start(&self);
    pass_the_gate(&self);
    look_around(&self);
    request_a_path(&self);
    ask_why(&self);
    hand_over_to_detour(&self);
    stop(&self);
    play_on_a_grid();
    printf("played on Polywalk %s\n", pwk_version());
    return 0;
}
