#include "query/src/tables/tables.h"

pwk_status pwk_mesh_update_tables(pwk_mesh *mesh, uint32_t budget)
{
    if (!mesh) {
        return PWK_ERROR_ARGUMENT;
    }
    return pwk_update_landmarks(mesh, budget == UINT32_MAX ? NULL : &budget);
}

void pwk_release_tables(pwk_mesh *mesh)
{
    pwk_dismiss_surveyor(mesh);
}
