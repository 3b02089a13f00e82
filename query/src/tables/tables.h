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

/* There must be room for the cluster, if it is new. */
pwk_status pwk_reserve_clusters(pwk_mesh *mesh, uint32_t count);
uint32_t pwk_cluster_at(pwk_mesh *mesh, int32_t tile_x, int32_t tile_z);
int32_t pwk_tiles_across_cluster(const pwk_mesh *mesh);
void pwk_outdate_cluster(pwk_mesh *mesh, uint32_t index);
pwk_status pwk_update_clusters(pwk_mesh *mesh, uint32_t *budget);
void pwk_release_clusters(pwk_mesh *mesh);

void pwk_release_tables(pwk_mesh *mesh);

#endif
