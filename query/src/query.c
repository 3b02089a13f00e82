/* The life of a query object, and the checks that all queries share. */
#include "query/src/query.h"

static pwk_status fill_query(const pwk_mesh *mesh, pwk_arena *arena, pwk_query **query)
{
    pwk_query *made;
    PWK_TRY(PWK_NEW(arena, made, 1));
    *made = (pwk_query){.mesh = mesh, .arena = arena};
    PWK_TRY(PWK_NEW_ZEROED(arena, made->nodes, mesh->info.stored_polygon_count));
    *query = made;
    return PWK_OK;
}

pwk_status pwk_query_create(const pwk_mesh *mesh, const pwk_allocator *allocator, pwk_query **query,
                            pwk_error *error)
{
    if (!mesh || !query || !pwk_allocator_is_valid(allocator)) {
        return PWK_FAIL(error, PWK_ERROR_ARGUMENT,
                        "mesh or query is NULL, or the allocator lacks one function");
    }
    *query = NULL;
    pwk_arena *arena = NULL;
    if (pwk_arena_create(allocator, &arena) != PWK_OK || fill_query(mesh, arena, query) != PWK_OK) {
        pwk_arena_destroy(arena);
        return PWK_FAIL_MEMORY(error);
    }
    return PWK_OK;
}

void pwk_query_destroy(pwk_query *query)
{
    if (query) {
        pwk_arena_destroy(query->arena);
    }
}

void pwk_begin_visit(pwk_query *query)
{
    if (++query->visit == 0) {
        memset(query->nodes, 0, query->mesh->info.stored_polygon_count * sizeof *query->nodes);
        query->visit = 1;
    }
}

pwk_status pwk_resolve_options(const pwk_query_options *options, pwk_query_options *resolved)
{
    *resolved = options ? *options : pwk_query_options_default();
    const bool sound = resolved->snap_sideways >= 0 && resolved->snap_vertical >= 0 &&
                       (resolved->mode == PWK_PATH_SHORTEST || resolved->mode == PWK_PATH_FAST);
    return sound ? PWK_OK : PWK_ERROR_ARGUMENT;
}

pwk_status pwk_spot_of(const pwk_mesh *mesh, pwk_location location, pwk_spot *spot)
{
    uint32_t polygon;
    if (!pwk_vec3_is_finite(location.point)) {
        return PWK_ERROR_ARGUMENT;
    }
    PWK_TRY(pwk_polygon_of(mesh, location.polygon, &polygon));
    *spot = pwk_spot_in(mesh, polygon, pwk_to_cells(mesh, location.point));
    return PWK_OK;
}
