/* The tables that speed searches up. A change sets aside what it makes unsafe, and they are rebuilt in
 * slices. */
#ifndef POLYWALK_QUERY_TABLES_H
#define POLYWALK_QUERY_TABLES_H

#include "query/src/mesh.h"

/* Also gives up a survey that is under way. */
void pwk_set_landmarks_aside(pwk_mesh *mesh);

/* A budget of NULL is no limit. */
pwk_status pwk_update_landmarks(pwk_mesh *mesh, uint32_t *budget);
void pwk_dismiss_surveyor(pwk_mesh *mesh);

void pwk_release_tables(pwk_mesh *mesh);

#endif
