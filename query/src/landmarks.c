/* Landmarks: the exact distances from a few far-flung points to every vertex. By the triangle inequality
 * they bound the way that is left far better than a straight line (Goldberg and Harrelson, "Computing the
 * shortest path: A* search meets graph theory", 2005). They are measured with every link open both ways and
 * no filter, so no later switch or filter can make them too large. */
#include "common/src/sets.h"
#include "query/src/search.h"

/* A realm with fewer polygons is searched as quickly without. */
#define SMALLEST_REALM 24

/* The islands that links join, enabled or not. */
typedef struct realm {
    uint32_t polygon_count;
    pwk_spot landmark; /* The next one. */
    float farthest;
} realm;

typedef struct surveyor {
    pwk_mesh *mesh;
    pwk_search search;
    uint32_t *realm_of_island;
    realm *realms;
    uint32_t realm_count;
    uint32_t *polygon_of_vertex, *side_of_vertex;
    float *nearest; /* For each vertex, the way to its nearest landmark. */
} surveyor;

static realm *realm_of(const surveyor *self, uint32_t polygon)
{
    return &self->realms[self->realm_of_island[self->mesh->polygons[polygon].island]];
}

static pwk_status find_realms(surveyor *self, pwk_arena *arena)
{
    const pwk_mesh *mesh = self->mesh;
    PWK_TRY(pwk_sets_create(arena, mesh->info.island_count, &self->realm_of_island));
    for (pwk_link_id id = {0}; (id = pwk_mesh_next_link(mesh, id)).value;) {
        const pwk_spot *ends = mesh->links.items[pwk_key_index(id.value)].ends;
        pwk_sets_join(self->realm_of_island, mesh->polygons[ends[0].polygon].island,
                      mesh->polygons[ends[1].polygon].island);
    }
    self->realm_count = pwk_sets_number(self->realm_of_island, mesh->info.island_count);
    PWK_TRY(PWK_NEW_ZEROED(arena, self->realms, self->realm_count));
    PWK_TRY(PWK_NEW(arena, self->polygon_of_vertex, mesh->vertex_count));
    PWK_TRY(PWK_NEW(arena, self->side_of_vertex, mesh->vertex_count));
    PWK_TRY(PWK_NEW(arena, self->nearest, mesh->vertex_count));
    for (uint32_t polygon = mesh->info.stored_polygon_count; polygon-- > 0;) {
        for (uint32_t side = mesh->polygons[polygon].first_side; side < mesh->polygons[polygon].end_side;
             side++) {
            const uint32_t vertex = mesh->sides.items[side].vertex;
            self->polygon_of_vertex[vertex] = polygon;
            self->side_of_vertex[vertex] = side;
            self->nearest[vertex] = INFINITY;
            realm_of(self, polygon)->polygon_count += side == mesh->polygons[polygon].first_side;
            realm_of(self, polygon)->landmark = (pwk_spot){pwk_side_from(mesh, side), 0, polygon};
        }
    }
    return PWK_OK;
}

/* One search serves all realms, as it cannot pass from one to another. */
static pwk_status measure(surveyor *self)
{
    const pwk_access open = {.mesh = self->mesh, .home = PWK_NONE, .is_uniform = true, .least_cost = 1};
    PWK_TRY(pwk_search_begin(&self->search, &open, PWK_SURVEY, (pwk_spot){0}));
    for (uint32_t i = 0; i < self->realm_count; i++) {
        self->realms[i].farthest = 0;
        if (self->realms[i].polygon_count >= SMALLEST_REALM) {
            PWK_TRY(pwk_search_add_start(&self->search, self->realms[i].landmark));
        }
    }
    pwk_status status = PWK_OUT_OF_BUDGET;
    for (uint32_t budget; status == PWK_OUT_OF_BUDGET; status = pwk_search_run(&self->search, &budget)) {
        budget = UINT32_MAX;
    }
    return status;
}

/* Also puts each realm's next landmark at the vertex that is farthest from all so far. */
static void record(surveyor *self, uint32_t landmark)
{
    pwk_mesh *mesh = self->mesh;
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        const uint32_t polygon = self->polygon_of_vertex[vertex];
        realm *own = realm_of(self, polygon);
        const float distance = own->polygon_count >= SMALLEST_REALM
                                   ? (float)pwk_label_cost(&self->search, vertex)
                                   : 0;
        mesh->landmarks[vertex].to[landmark] = distance;
        self->nearest[vertex] = PWK_MIN(self->nearest[vertex], distance);
        if (self->nearest[vertex] > own->farthest) {
            own->farthest = self->nearest[vertex];
            own->landmark = (pwk_spot){pwk_side_from(mesh, self->side_of_vertex[vertex]), 0, polygon};
        }
    }
}

static pwk_status survey(surveyor *self, pwk_arena *arena)
{
    PWK_TRY(pwk_search_create(self->mesh, arena, &self->search));
    PWK_TRY(find_realms(self, arena));
    for (uint32_t landmark = 0; landmark < PWK_LANDMARK_COUNT; landmark++) {
        PWK_TRY(measure(self));
        record(self, landmark);
    }
    self->mesh->has_landmarks = true;
    self->mesh->revision++;
    return PWK_OK;
}

pwk_status pwk_mesh_update_tables(pwk_mesh *mesh)
{
    if (!mesh || mesh->has_landmarks) {
        return mesh ? PWK_OK : PWK_ERROR_ARGUMENT;
    }
    pwk_arena *arena;
    PWK_TRY(pwk_arena_create(&mesh->allocator, &arena));
    const pwk_status status = survey(&(surveyor){.mesh = mesh}, arena);
    pwk_arena_destroy(arena);
    return status;
}
