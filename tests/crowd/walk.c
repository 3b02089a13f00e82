#include "tests/crowd/walk.h"

void walk_prepare(walk *self, double turn)
{
    *self = (walk){
        .level = scene_create(), .config = pwk_crowd_config_default(), .agent = pwk_agent_config_default()};
    self->level.turn = turn;
    self->level.config.agent.radius = 0.4f;
    self->level.config.cell_size = 0.1f;
}

void walk_begin(walk *self)
{
    if (self->level.level.triangle_count > 0) {
        scene_bake(&self->level);
        self->planner = pwk_query_planner(self->level.query);
        self->config.planners = &self->planner;
        self->config.planner_count = 1;
    }
    assert_ok(pwk_crowd_create(&self->config, &self->crowd, NULL));
}

void walk_end(walk *self)
{
    pwk_crowd_destroy(self->crowd);
    scene_destroy(&self->level);
}

void add_two_rooms(walk *self, float length, float width)
{
    add_floor(&self->level, -length / 2 - 20, -10, length / 2 + 20, 10, 0);
    add_box(&self->level, -length / 2, width / 2, length / 2, 10, 0, 1.5f);
    add_box(&self->level, -length / 2, -10, length / 2, -width / 2, 0, 1.5f);
}

pwk_agent_id add_idler(walk *self, double x, double z)
{
    assert_true(self->count < MOST_AGENTS);
    assert_ok(pwk_crowd_add_agent(self->crowd, scene_point(&self->level, x, 0, z), &self->agent,
                                  &self->ids[self->count], NULL));
    return self->ids[self->count++];
}

pwk_agent_id add_walker(walk *self, double x, double z, double goal_x, double goal_z)
{
    const pwk_agent_id agent = add_idler(self, x, z);
    assert_ok(pwk_crowd_set_goal(self->crowd, agent, scene_point(&self->level, goal_x, 0, goal_z)));
    return agent;
}

void add_block(walk *self, double side, double gap, int ranks, int files)
{
    for (int rank = 0; rank < ranks; rank++) {
        for (int file = 0; file < files; file++) {
            const double across = file - (files - 1) / 2.0;
            add_walker(self, side * (gap + 4 + 1.3 * rank), 1.3 * across, -side * (gap + 17 - 1.8 * rank),
                       1.8 * across);
        }
    }
}

pwk_agent_info agent_info(const walk *self, pwk_agent_id agent)
{
    pwk_agent_info info;
    assert_ok(pwk_crowd_get_agent(self->crowd, agent, &info));
    return info;
}

/* Returns how many have a goal and have not arrived. */
static uint32_t step_and_watch(walk *self)
{
    pwk_vec3 places[MOST_AGENTS];
    float radii[MOST_AGENTS];
    uint32_t under_way = 0;
    for (uint32_t i = 0; i < self->count; i++) {
        places[i] = agent_info(self, self->ids[i]).position;
    }
    assert_ok(pwk_crowd_step(self->crowd, FRAME, NULL));
    for (uint32_t i = 0; i < self->count; i++) {
        const pwk_agent_info info = agent_info(self, self->ids[i]);
        assert_true(plan_distance(places[i], info.position) <= 1.02 * info.config.max_speed * FRAME + 1e-4 ||
                    info.link_user_id);
        assert_true(!self->level.mesh || info.state == PWK_AGENT_ON_LINK ||
                    has_ground(&self->level, info.position, 0.01f));
        assert_true(!self->is_on_ground || self->is_on_ground(self->ground, info.position));
        under_way += info.has_goal && info.state != PWK_AGENT_ARRIVED;
        places[i] = info.position;
        radii[i] = info.config.radius;
        for (uint32_t k = 0; k < i; k++) {
            if (fabsf(places[i].x - places[k].x) < 2 && fabsf(places[i].y - places[k].y) < 1) {
                self->overlap =
                    fmax(self->overlap, 1 - plan_distance(places[i], places[k]) / (radii[i] + radii[k]));
            }
        }
    }
    return under_way;
}

void walk_for(walk *self, float seconds)
{
    for (long frames = lroundf(seconds / FRAME); frames > 0; frames--) {
        step_and_watch(self);
    }
}

void assert_all_arrive(walk *self, float limit)
{
    uint32_t under_way = 1;
    for (long frames = lroundf(limit / FRAME); frames > 0 && under_way > 0; frames--) {
        under_way = step_and_watch(self);
    }
    assert_that(under_way == 0, "%u of %u have not arrived", under_way, self->count);
    assert_near(self->overlap, 0, 0.02);
}
