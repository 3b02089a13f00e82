/* The nearest point of the mesh, and the height of the ground. */
#include "query/src/buckets.h"
#include "query/src/query.h"

typedef struct snapper {
    const pwk_mesh *mesh;
    pwk_point at;
    double y;
    double sideways, vertical; /* The reach, in cells and in world units. */
    uint32_t island;           /* PWK_NONE for any. */
    pwk_spot best;
    double best_cost;
} snapper;

pwk_point pwk_nearest_in_polygon(const pwk_mesh *mesh, uint32_t polygon, pwk_point point)
{
    pwk_point nearest = point;
    double least = INFINITY;
    for (uint32_t side = mesh->polygons[polygon].first_side; side < mesh->polygons[polygon].end_side;
         side++) {
        const pwk_point a = pwk_side_from(mesh, side);
        const pwk_point b = pwk_side_to(mesh, side);
        if (pwk_cross(pwk_point_minus(b, a), pwk_point_minus(point, a)) < 0) {
            const pwk_point candidate = pwk_nearest_on_segment(point, a, b);
            const double distance = pwk_distance_squared(candidate, point);
            nearest = distance < least ? candidate : nearest;
            least = PWK_MIN(least, distance);
        }
    }
    return nearest;
}

double pwk_ground_height(const pwk_mesh *mesh, uint32_t polygon, pwk_point point)
{
    const pwk_mesh_polygon *record = &mesh->polygons[polygon];
    if (record->bounds.min.y == record->bounds.max.y) {
        return (double)record->bounds.min.y;
    }
    const pwk_face face = pwk_mesh_face(mesh, polygon);
    return pwk_face_height(&face, pwk_point_minus(point, mesh->tiles[record->tile].corner));
}

static inline double gap_to(double value, float low, float high)
{
    return pwk_clamp_real(value, (double)low, (double)high) - value;
}

/* What it costs to snap so far, or infinity beyond the reach. */
static inline double cost_of(const snapper *self, double cells_squared, double rise)
{
    const double cell_size = self->mesh->cell_size;
    const bool in_reach = (cells_squared <= self->sideways * self->sideways) & (fabs(rise) <= self->vertical);
    return in_reach ? pwk_snap_cost(cells_squared * cell_size * cell_size, rise,
                                    (double)self->mesh->info.settings.agent.height)
                    : (double)INFINITY;
}

static inline bool could_be_better(const snapper *self, const pwk_bounds *bounds)
{
    const pwk_point gap = {gap_to(self->at.x, bounds->min.x, bounds->max.x),
                           gap_to(self->at.z, bounds->min.z, bounds->max.z)};
    return cost_of(self, pwk_dot(gap, gap), gap_to(self->y, bounds->min.y, bounds->max.y)) < self->best_cost;
}

static void try_polygon(snapper *self, uint32_t polygon)
{
    const pwk_mesh_polygon *record = &self->mesh->polygons[polygon];
    if ((self->island != PWK_NONE && record->island != self->island) ||
        !could_be_better(self, &record->bounds)) {
        return;
    }
    const pwk_point at = pwk_nearest_in_polygon(self->mesh, polygon, self->at);
    const double cells_squared = pwk_distance_squared(at, self->at);
    if (cost_of(self, cells_squared, 0) >= self->best_cost) {
        return;
    }
    const double y = pwk_ground_height(self->mesh, polygon, at);
    const double cost = cost_of(self, cells_squared, y - self->y);
    if (cost < self->best_cost) {
        self->best = (pwk_spot){at, y, polygon};
        self->best_cost = cost;
    }
}

static void try_tile(snapper *self, const pwk_mesh_tile *tile, double reach)
{
    if (!could_be_better(self, &tile->bounds)) {
        return;
    }
    const pwk_bucket_range range =
        pwk_buckets_within(tile, (pwk_point){self->at.x - reach, self->at.z - reach},
                           (pwk_point){self->at.x + reach, self->at.z + reach});
    for (int32_t z = range.first_z; z <= range.last_z; z++) {
        const uint32_t *row = tile->first_entries + z * tile->buckets_across;
        for (uint32_t entry = row[range.first_x]; entry < row[range.last_x + 1]; entry++) {
            try_polygon(self, tile->entries[entry]);
        }
    }
}

static int32_t tile_at(const pwk_mesh *mesh, double cells)
{
    return pwk_round_down(
        pwk_clamp_real(cells / mesh->info.settings.tile_size, -PWK_GRID_LIMIT, PWK_GRID_LIMIT));
}

/* Tries the polygons within `reach` cells in plan. */
static void try_within(snapper *self, double reach)
{
    const pwk_mesh *mesh = self->mesh;
    const pwk_bucket_range tiles = {tile_at(mesh, self->at.x - reach), tile_at(mesh, self->at.z - reach),
                                    tile_at(mesh, self->at.x + reach), tile_at(mesh, self->at.z + reach)};
    if ((int64_t)(tiles.last_x - tiles.first_x + 1) * (tiles.last_z - tiles.first_z + 1) >
        mesh->info.tile_count) {
        for (uint32_t tile = 0; tile < mesh->info.tile_count; tile++) {
            try_tile(self, &mesh->tiles[tile], reach);
        }
        return;
    }
    for (int32_t z = tiles.first_z; z <= tiles.last_z; z++) {
        for (int32_t x = tiles.first_x; x <= tiles.last_x; x++) {
            const uint32_t tile = pwk_table_find(&mesh->tile_by_place, pwk_tile_key(x, z));
            if (tile != PWK_NONE) {
                try_tile(self, &mesh->tiles[tile], reach);
            }
        }
    }
}

/* Looks straight below first, and then ever farther round, until nothing farther could be better. */
static pwk_spot find_best(snapper *self)
{
    const double cell_size = self->mesh->cell_size;
    for (double reach = pwk_tolerance_at(self->at);; reach = 4 * reach + 8) {
        const double useful = PWK_MIN(self->sideways, sqrt(self->best_cost) / cell_size);
        try_within(self, PWK_MIN(reach, useful));
        if (reach >= useful || reach * reach * cell_size * cell_size >= self->best_cost) {
            return self->best;
        }
    }
}

pwk_spot pwk_snap(const pwk_mesh *mesh, pwk_vec3 point, const pwk_query_options *options)
{
    const pwk_point at = pwk_to_cells(mesh, point);
    snapper self = {
        .mesh = mesh,
        .at = at,
        .y = (double)point.y,
        .sideways = PWK_MIN((double)options->snap_sideways / mesh->cell_size + pwk_tolerance_at(at), 1e100),
        .vertical = (double)options->snap_vertical,
        .island = PWK_NONE,
        .best = {.polygon = PWK_NONE},
        .best_cost = INFINITY};
    return find_best(&self);
}

pwk_spot pwk_nearest_on_island(const pwk_mesh *mesh, pwk_vec3 point, pwk_spot known)
{
    snapper self = {.mesh = mesh,
                    .at = pwk_to_cells(mesh, point),
                    .y = (double)point.y,
                    .sideways = INFINITY,
                    .vertical = INFINITY,
                    .island = mesh->polygons[known.polygon].island,
                    .best = known};
    self.best_cost = cost_of(&self, pwk_distance_squared(known.at, self.at), known.y - self.y);
    return find_best(&self);
}

pwk_status pwk_find_nearest(pwk_query *query, pwk_vec3 point, const pwk_query_options *options,
                            pwk_location *nearest)
{
    pwk_query_options chosen;
    if (!query || !nearest || !pwk_vec3_is_finite(point)) {
        return PWK_ERROR_ARGUMENT;
    }
    PWK_TRY(pwk_resolve_options(options, &chosen));
    const pwk_spot spot = pwk_snap(query->mesh, point, &chosen);
    *nearest = spot.polygon == PWK_NONE ? (pwk_location){.point = point} : pwk_location_of(query->mesh, spot);
    return spot.polygon == PWK_NONE ? PWK_OFF_MESH : PWK_OK;
}

pwk_status pwk_find_height(pwk_query *query, pwk_polygon_id polygon, pwk_vec3 point, float *height)
{
    pwk_spot spot;
    if (!query || !height) {
        return PWK_ERROR_ARGUMENT;
    }
    PWK_TRY(pwk_spot_of(query->mesh, (pwk_location){point, polygon}, &spot));
    if (pwk_distance(spot.at, pwk_to_cells(query->mesh, point)) > pwk_tolerance_at(spot.at)) {
        return PWK_OFF_MESH;
    }
    *height = (float)spot.y;
    return PWK_OK;
}
