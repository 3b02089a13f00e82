/* What the parts of flow control share. */
#ifndef POLYWALK_CROWD_FLOW_H
#define POLYWALK_CROWD_FLOW_H

#include "crowd/src/crowd.h"

/* In agents' widths. */
#define NARROW 3.0f          /* The room for their centres, below which opposing streams jam. */
#define WAITING_ROOM 4.0f    /* The open ground that it takes to wait between two narrow places. */
#define ASKING_DISTANCE 5.0f /* From a narrow place, at which an agent asks for its turn. */
#define LOOKAHEAD 12.0f
#define WALL_SLACK 1.5f /* How far an agent moves before it asks for its walls again. */

static inline float pwk_girth(const pwk_agent *agent)
{
    return 2 * agent->config.radius;
}

/* Lists up to PWK_WALLS_LISTED walls, nearest first. */
static inline pwk_status pwk_list_walls(const pwk_walker *self, pwk_location centre, float radius,
                                        pwk_wall *walls, uint32_t *count)
{
    const pwk_status status = self->planner->find_walls(self->planner->user, centre, radius, self->filter,
                                                        walls, PWK_WALLS_LISTED, count);
    *count = PWK_MIN(*count, PWK_WALLS_LISTED);
    return status == PWK_BUFFER_TOO_SMALL ? PWK_OK : status;
}

#endif
