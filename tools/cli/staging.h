/* Puts what a scenario describes into a crowd, in mesh space. Errors name the file and the key. */
#ifndef POLYWALK_CLI_STAGING_H
#define POLYWALK_CLI_STAGING_H

#include "tools/cli/simulation.h"

/* Makes the simulation's filters, with the areas that the mesh knows by the scenario's names. */
pwk_status stage_filters(crowd_simulation *simulation, const crowd_world *world,
                         const crowd_scenario *scenario, pwk_error *error);

/* Once the crowd exists: sets its links, adds the obstacles and agents, and gives the orders. */
pwk_status stage_crowd(crowd_simulation *simulation, const crowd_world *world, const crowd_scenario *scenario,
                       pwk_error *error);

#endif
