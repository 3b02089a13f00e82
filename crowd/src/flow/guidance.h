/* A few times a second, an agent decides where to walk: its course, and the intent that it shows the others.
 */
#ifndef POLYWALK_CROWD_GUIDANCE_H
#define POLYWALK_CROWD_GUIDANCE_H

#include "crowd/src/flow/lanes.h"

/* It goes on for `beyond` after the aim, and so need not brake for that. */
void pwk_set_course(const pwk_actor *self, pwk_aim aim, float beyond);

pwk_status pwk_guide(const pwk_actor *self, const pwk_neighbours *near);

#endif
