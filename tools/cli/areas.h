/* Areas and their costs, as people type them in flags and scenarios. */
#ifndef POLYWALK_CLI_AREAS_H
#define POLYWALK_CLI_AREAS_H

#include <polywalk/mesh.h>

/* Far enough from the ends of a float's range that the cost of any path is within it. */
#define LEAST_COST 1e-9
#define MOST_COST 1e9

/* A name spelled exactly wins over one that differs in case or hyphens. An unknown one is PWK_ERROR_ARGUMENT.
 */
pwk_status find_area(const pwk_mesh *mesh, const char *name, pwk_area *found, pwk_error *error);

#endif
