#include "query/src/tables/tables.h"

pwk_status pwk_mesh_update_tables(pwk_mesh *mesh, uint32_t budget)
{
    if (!mesh) {
        return PWK_ERROR_ARGUMENT;
    }
    /* The clusters come first: their work follows the change, and that of the landmarks the world. */
    uint32_t *left = budget == UINT32_MAX ? NULL : &budget;
    PWK_TRY(pwk_update_clusters(mesh, left));
    return pwk_update_landmarks(mesh, left);
}

void pwk_release_tables(pwk_mesh *mesh)
{
    pwk_release_clusters(mesh);
    pwk_dismiss_surveyor(mesh);
}
