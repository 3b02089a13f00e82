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
    double farthest;
    pwk_point measured_from;
} realm;

typedef struct surveyor {
    pwk_mesh *mesh;
    pwk_search search;
    uint32_t *realm_of_island;
    realm *realms;
    uint32_t realm_count;
    uint32_t *polygon_of_vertex, *side_of_vertex;
    double *nearest; /* For each vertex, the way to its nearest landmark. */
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

/* One set of labels serves all realms, as no search can pass from one to another. */
static pwk_status measure(surveyor *self)
{
    const pwk_access open = {.mesh = self->mesh, .home = PWK_NONE, .is_uniform = true, .least_cost = 1};
    PWK_TRY(pwk_search_begin(&self->search, &open, PWK_SURVEY, (pwk_spot){0}));
    for (uint32_t i = 0; i < self->realm_count; i++) {
        realm *own = &self->realms[i];
        own->farthest = 0;
        own->measured_from = own->landmark.at;
        if (own->polygon_count >= SMALLEST_REALM) {
            PWK_TRY(pwk_search_start(&self->search, own->landmark));
            PWK_TRY(pwk_search_run(&self->search, NULL));
        }
    }
    return PWK_OK;
}

/* No two vertices are farther apart than twice the way from the first landmark to the farthest. A dear link
 * must not coarsen the unit, though: distances that are cut short only make the bounds weaker. */
static void choose_unit(surveyor *self)
{
    pwk_mesh *mesh = self->mesh;
    const double across =
        pwk_distance(pwk_to_cells(mesh, mesh->info.bounds.min), pwk_to_cells(mesh, mesh->info.bounds.max));
    double farthest = 1;
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        const double distance = pwk_label_cost(&self->search, vertex);
        farthest = distance > farthest && distance < 64 * across ? distance : farthest;
    }
    mesh->landmark_unit = 2 * farthest / INT16_MAX;
}

/* Also puts each realm's next landmark at the vertex that is farthest from all so far. Returns whether the
 * ways were much longer than straight lines, without which more landmarks would not pay. */
static bool record(surveyor *self, uint32_t landmark)
{
    pwk_mesh *mesh = self->mesh;
    double walked = 0;
    double straight = 0;
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        const uint32_t polygon = self->polygon_of_vertex[vertex];
        realm *own = realm_of(self, polygon);
        if (own->polygon_count < SMALLEST_REALM) {
            continue;
        }
        const pwk_point at = pwk_side_from(mesh, self->side_of_vertex[vertex]);
        const double distance = pwk_label_cost(&self->search, vertex);
        mesh->landmarks[vertex].to[landmark] = (int16_t)PWK_MIN(distance / mesh->landmark_unit, INT16_MAX);
        walked += distance;
        straight += pwk_distance(own->measured_from, at);
        self->nearest[vertex] = PWK_MIN(self->nearest[vertex], distance);
        if (self->nearest[vertex] > own->farthest) {
            own->farthest = self->nearest[vertex];
            own->landmark = (pwk_spot){at, 0, polygon};
        }
    }
    return fabs(walked - straight) > 0.02 * straight;
}

static pwk_status survey(surveyor *self, pwk_arena *arena)
{
    PWK_TRY(pwk_search_create(self->mesh, arena, &self->search));
    PWK_TRY(find_realms(self, arena));
    memset(self->mesh->landmarks, 0, self->mesh->vertex_count * sizeof *self->mesh->landmarks);
    bool is_winding = true;
    for (uint32_t landmark = 0; landmark < PWK_LANDMARK_COUNT && is_winding; landmark++) {
        PWK_TRY(measure(self));
        if (landmark == 0) {
            choose_unit(self);
        }
        is_winding = record(self, landmark);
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
