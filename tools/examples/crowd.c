/* A game loop with a crowd: two teams swap ends of an L-shaped hall, past a guard on patrol.
 *
 *     cc crowd.c $(pkg-config --cflags --libs polywalk-bake polywalk-crowd)
 */
#include <polywalk/bake.h>
#include <polywalk/behaviours.h>
#include <polywalk/query.h>

#include <stdio.h>

enum {
    TEAM_SIZE = 4,
    FRAMES_PER_SECOND = 60,
    LAST_FRAME = 60 * FRAMES_PER_SECOND
};

typedef struct game_world {
    pwk_mesh *mesh;
    pwk_query *query;
    pwk_planner planner;
    pwk_crowd *crowd;
    pwk_agent_id guard;
    pwk_error error;
} game_world;

/* A real game would load a mesh that "polywalk bake" has made. */
static bool load_hall(game_world *world)
{
    const pwk_vec3 vertices[] = {{0, 0, 0}, {0, 0, 20}, {6, 0, 20}, {6, 0, 6}, {20, 0, 6}, {20, 0, 0}};
    const uint32_t indices[] = {0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 5};
    const pwk_level level = {
        .vertices = vertices, .vertex_count = 6, .indices = indices, .triangle_count = 4};
    pwk_baked baked;
    if (pwk_bake(&level, NULL, &baked, &world->error) != PWK_OK) {
        return false;
    }
    const pwk_status status = pwk_mesh_load(baked.data, baked.size, NULL, &world->mesh, &world->error);
    pwk_baked_free(&baked);
    return status == PWK_OK;
}

static bool create_crowd(game_world *world)
{
    if (pwk_query_create(world->mesh, NULL, &world->query, &world->error) != PWK_OK) {
        return false;
    }
    world->planner = pwk_query_planner(world->query);
    pwk_crowd_config config = pwk_crowd_config_default();
    config.planners = &world->planner;
    config.planner_count = 1;
    return pwk_crowd_create(&config, &world->crowd, &world->error) == PWK_OK;
}

static bool send_walker(game_world *world, pwk_vec3 from, pwk_vec3 to)
{
    pwk_agent_id walker;
    return pwk_crowd_add_agent(world->crowd, from, NULL, &walker, &world->error) == PWK_OK &&
           pwk_crowd_set_goal(world->crowd, walker, to) == PWK_OK;
}

static bool add_agents(game_world *world)
{
    for (int place = 0; place < TEAM_SIZE; place++) {
        const float across = 1.2f + 1.2f * (float)place;
        const pwk_vec3 south = {across, 0, 18};
        const pwk_vec3 east = {18, 0, across};
        if (!send_walker(world, south, east) || !send_walker(world, east, south)) {
            return false;
        }
    }
    pwk_agent_config guard = pwk_agent_config_default();
    guard.max_speed = 1;
    guard.priority = 1; /* The others give way. */
    return pwk_crowd_add_agent(world->crowd, (pwk_vec3){3, 0, 3}, &guard, &world->guard, &world->error) ==
           PWK_OK;
}

/* Returns how many walkers arrived in the latest step. */
static int announce_arrivals(const game_world *world, int frame)
{
    int arrivals = 0;
    uint32_t count;
    const pwk_crowd_event *events = pwk_crowd_get_events(world->crowd, &count);
    for (uint32_t i = 0; i < count; i++) {
        pwk_agent_info walker;
        if (events[i].to == PWK_AGENT_ARRIVED && events[i].agent.value != world->guard.value &&
            pwk_crowd_get_agent(world->crowd, events[i].agent, &walker) == PWK_OK) {
            printf("frame %d: a walker arrives at %.1f, %.1f, %.1f\n", frame, (double)walker.position.x,
                   (double)walker.position.y, (double)walker.position.z);
            arrivals++;
        }
    }
    return arrivals;
}

/* Each frame gives orders, steps the crowd, and reads what came of it. */
static bool play(game_world *world)
{
    const pwk_vec3 posts[] = {{3, 0, 10}, {10, 0, 3}};
    pwk_patrol patrol = pwk_patrol_default(posts, 2);
    int on_their_way = 2 * TEAM_SIZE;
    for (int frame = 0; frame <= LAST_FRAME && on_their_way > 0; frame++) {
        if (pwk_tick_patrol(&patrol, world->crowd, world->guard, &world->error) == PWK_TICK_FAILURE ||
            pwk_crowd_step(world->crowd, 1.0f / FRAMES_PER_SECOND, &world->error) != PWK_OK) {
            return false;
        }
        on_their_way -= announce_arrivals(world, frame);
    }
    printf("%d walkers are still on their way\n", on_their_way);
    return true;
}

int main(void)
{
    game_world world = {0};
    const bool played = load_hall(&world) && create_crowd(&world) && add_agents(&world) && play(&world);
    if (!played) {
        (void)fprintf(stderr, "%s\n", world.error.message);
    }
    pwk_crowd_destroy(world.crowd);
    pwk_query_destroy(world.query);
    pwk_mesh_destroy(world.mesh);
    return played ? 0 : 1;
}
