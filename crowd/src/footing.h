/* How an agent keeps to the ground while that changes under it. */
#ifndef POLYWALK_CROWD_FOOTING_H
#define POLYWALK_CROWD_FOOTING_H

#include "crowd/src/crowd.h"

/* In agents' heights: how far above or below a point its own ground may be. Two bakes of one floor differ a
 * little, and a platform may be moving. */
#define SAME_LEVEL (1.0f / 3)

/* footing.c: makes the agent's location good, or puts it off the ground. Leaves one on a link as it is. */
pwk_status pwk_keep_footing(const pwk_walker *self);

/* Sets the polygon id of a location to zero, if it is stale. */
pwk_status pwk_drop_stale_id(const pwk_walker *self, pwk_location *location);

/* The nearest ground that the agent may use, or PWK_OFF_MESH. `vertical` is in its heights. */
pwk_status pwk_find_ground(const pwk_walker *self, pwk_vec3 point, float sideways, float vertical,
                           pwk_location *found);

/* Snaps a point as for a new agent, and surveys the walls there. On failure the survey is as it was. */
pwk_status pwk_place_agent(const pwk_walker *self, pwk_vec3 point, pwk_location *location);

/* survey.c: notes the walls round a place; the second only if the agent is about to outgo its last survey. */
pwk_status pwk_survey_walls(const pwk_walker *self, pwk_location centre);
pwk_status pwk_keep_survey(const pwk_walker *self);

/* How far from a point the survey has every wall, and whether one of them stands between two points. */
float pwk_known_distance(const pwk_survey *survey, pwk_flat point);
bool pwk_was_walled_off(const pwk_agent *agent, pwk_flat from, pwk_flat to);

#endif
