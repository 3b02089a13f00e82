/* A crowd on a scene, and what is seen of it while it walks. */
#ifndef POLYWALK_TESTS_WALK_H
#define POLYWALK_TESTS_WALK_H

#include "tests/support/scene.h"

#include <polywalk/crowd.h>

#define FRAME (1.0f / 30)

enum {
    MOST_AGENTS = 320
};

typedef struct walk {
    scene level;
    pwk_planner planner;
    pwk_crowd_config config;
    pwk_crowd *crowd;
    pwk_agent_config agent; /* For those added next. */
    pwk_agent_id ids[MOST_AGENTS];
    uint32_t count;
    double overlap;                                           /* The worst so far, as a share of two radii. */
    bool (*is_on_ground)(const void *ground, pwk_vec3 point); /* For a world that is no mesh. */
    const void *ground;
} walk;

/* An empty scene with fine cells, to add triangles to. */
void walk_prepare(walk *self, double turn);

/* Bakes the scene if it has triangles, and creates the crowd. */
void walk_begin(walk *self);
void walk_end(walk *self);

/* Two rooms of 20 by 20 to the west and east of a passage along x. */
void add_two_rooms(walk *self, float length, float width);

pwk_agent_id add_idler(walk *self, double x, double z);
pwk_agent_id add_walker(walk *self, double x, double z, double goal_x, double goal_z);

/* Ranks and files of walkers on one side, -1 or 1, of a passage that reaches to `gap`, bound for the other.
 */
void add_block(walk *self, double side, double gap, int ranks, int files);
pwk_agent_info agent_info(const walk *self, pwk_agent_id agent);

/* Steps, and checks that no agent is too fast or off the mesh. */
void walk_for(walk *self, float seconds);

/* The same until all with a goal have arrived, which they must within `limit`, overlapping by 2% at most. */
void assert_all_arrive(walk *self, float limit);

#endif
