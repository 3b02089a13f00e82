/* Random points, uniform by area in plan. */
#include "query/src/clearance/snap_disc.h"
#include "query/src/mesh/polygon.h"
#include "query/src/spatial/circle.h"
#include "query/src/spatial/clip.h"

enum {
    QUICK_ATTEMPTS = 16, /* To draw an allowed polygon, before going through them all. */
    ATTEMPTS = 256       /* To draw a point that is in the circle, and at which a wide agent fits. */
};

/* From 0 to below 1, by SplitMix64 (Steele, Lea and Flood, "Fast splittable pseudorandom number generators",
 * 2014). */
static double random_fraction(uint64_t *seed)
{
    uint64_t bits = *seed += 0x9E3779B97F4A7C15u;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9u;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBu;
    return (double)((bits ^ (bits >> 31)) >> 11) / 9007199254740992.0;
}

/* Weighted reservoir sampling: whether the next item of a stream replaces the one chosen so far. */
static bool replaces_sample(double *total, double weight, uint64_t *seed)
{
    *total += weight;
    return weight > 0 && random_fraction(seed) * *total <= weight;
}

typedef struct sampled_triangle {
    double area;
    pwk_point corners[3];
    uint32_t polygon;
} sampled_triangle;

static void sample_triangles(sampled_triangle *chosen, const pwk_clipped_polygon *clipped, uint32_t polygon,
                             uint64_t *seed)
{
    const pwk_point *points = clipped->points;
    for (uint32_t i = 2; i < clipped->count; i++) {
        if (replaces_sample(&chosen->area, PWK_MAX(pwk_turn(points[0], points[i - 1], points[i]), 0), seed)) {
            *chosen = (sampled_triangle){chosen->area, {points[0], points[i - 1], points[i]}, polygon};
        }
    }
}

static pwk_mesh_position random_point_of(const pwk_mesh *mesh, const sampled_triangle *chosen, uint64_t *seed)
{
    const pwk_point on_edge =
        pwk_point_between(chosen->corners[1], chosen->corners[2], random_fraction(seed));
    const pwk_point at = pwk_point_between(chosen->corners[0], on_edge, sqrt(random_fraction(seed)));
    return pwk_nearest_position(mesh, chosen->polygon, at);
}

static pwk_status check_fit(pwk_query *query, const pwk_mesh_filter *filter, pwk_mesh_position position,
                            bool *fits)
{
    pwk_touch touch = {.wall = PWK_NONE};
    if (pwk_is_wide(filter)) {
        PWK_TRY(pwk_find_touch(&query->discs.fitter.probe, filter, position, &touch));
    }
    *fits = touch.wall == PWK_NONE;
    return PWK_OK;
}

/* Finds the polygon at a cumulative area. The mesh must show some ground. Rounding may lead to a hidden
 * polygon. */
static uint32_t polygon_at_area(const pwk_mesh *mesh, double area)
{
    size_t node = 1;
    while (node < mesh->leaf_count) {
        const double first = mesh->totals[2 * node].area;
        const bool is_beyond = area >= first && mesh->totals[2 * node + 1].area > 0;
        area -= is_beyond ? first : 0;
        node = 2 * node + is_beyond;
    }
    const pwk_mesh_tile *tile = &mesh->tiles.items[node - mesh->leaf_count];
    uint32_t polygon = 0;
    for (uint32_t count = tile->bytes.header->polygon_count; count > 1; count -= count / 2) {
        polygon += tile->area_before[polygon + count / 2] <= area ? count / 2 : 0;
    }
    return tile->first_polygon + polygon;
}

static double area_of(const pwk_mesh *mesh, uint32_t polygon)
{
    const pwk_mesh_tile *tile = pwk_tile_of(mesh, polygon);
    const double *before = &tile->area_before[polygon - tile->first_polygon];
    return before[1] - before[0];
}

static uint32_t choose_polygon(const pwk_mesh_filter *filter, uint64_t *seed)
{
    const pwk_mesh *mesh = filter->mesh;
    for (uint32_t attempt = 0; attempt < QUICK_ATTEMPTS && mesh->info.polygon_count > 0; attempt++) {
        const uint32_t polygon = polygon_at_area(mesh, random_fraction(seed) * mesh->totals[1].area);
        if (mesh->polygons.items[polygon].is_shown && pwk_allows(filter, polygon)) {
            return polygon;
        }
    }
    uint32_t chosen = PWK_NONE;
    double total = 0;
    for (uint32_t polygon = 0; polygon < mesh->polygons.count; polygon++) {
        const double area = mesh->polygons.items[polygon].is_shown ? area_of(mesh, polygon) : 0;
        if (area > 0 && pwk_allows(filter, polygon) && replaces_sample(&total, area, seed)) {
            chosen = polygon;
        }
    }
    return chosen;
}

pwk_status pwk_find_random_point(pwk_query *query, uint64_t *seed, const pwk_filter *filter,
                                 pwk_location *point)
{
    pwk_mesh_filter resolved;
    if (!query || !seed || !point) {
        return PWK_ERROR_ARGUMENT;
    }
    PWK_TRY(pwk_resolve_filter(query->mesh, filter, &resolved));
    pwk_mesh_position position;
    bool fits = false;
    *point = (pwk_location){0};
    for (uint32_t attempt = 0; attempt < ATTEMPTS && !fits; attempt++) {
        const uint32_t polygon = choose_polygon(&resolved, seed);
        if (polygon == PWK_NONE) {
            return PWK_OFF_MESH;
        }
        const pwk_clipped_polygon clipped = pwk_clip_polygon(
            query->mesh, polygon, (pwk_point){-HUGE_VAL, -HUGE_VAL}, (pwk_point){HUGE_VAL, HUGE_VAL});
        sampled_triangle chosen = {.polygon = polygon};
        sample_triangles(&chosen, &clipped, polygon, seed);
        position = random_point_of(query->mesh, &chosen, seed);
        PWK_TRY(check_fit(query, &resolved, position, &fits));
    }
    /* Almost none of the ground has room, so the last draw moves to the nearest that has. */
    if (!fits) {
        const pwk_snap_rules rules = pwk_snap_anywhere(&resolved, NULL, NULL);
        PWK_TRY(
            pwk_snap_disc(&query->discs, pwk_location_of(query->mesh, position).point, &rules, &position));
    }
    if (position.polygon == PWK_NONE) {
        return PWK_OFF_MESH;
    }
    *point = pwk_location_of(query->mesh, position);
    return PWK_OK;
}

pwk_status pwk_find_random_point_in_circle(pwk_query *query, uint64_t *seed, pwk_location centre,
                                           float radius, const pwk_filter *filter, pwk_location *point)
{
    pwk_mesh_position position;
    pwk_mesh_filter resolved;
    if (!seed || !point || !(radius > 0)) {
        return PWK_ERROR_ARGUMENT;
    }
    PWK_TRY(pwk_resolve_start(query, centre, filter, &position, &resolved));
    const pwk_mesh *mesh = query->mesh;
    const double reach = (double)radius / mesh->cell_size;
    PWK_TRY(pwk_walk_circle(query, &resolved, position, reach));
    for (uint32_t attempt = 0; attempt < ATTEMPTS; attempt++) {
        sampled_triangle chosen = {.polygon = position.polygon,
                                   .corners = {position.at, position.at, position.at}};
        for (uint32_t step = 0; step < query->tree.count; step++) {
            const uint32_t polygon = pwk_step_polygon(query, step);
            const pwk_clipped_polygon clipped =
                pwk_clip_polygon(mesh, polygon, (pwk_point){position.at.x - reach, position.at.z - reach},
                                 (pwk_point){position.at.x + reach, position.at.z + reach});
            sample_triangles(&chosen, &clipped, polygon, seed);
        }
        const pwk_mesh_position drawn = random_point_of(mesh, &chosen, seed);
        bool fits;
        PWK_TRY(check_fit(query, &resolved, drawn, &fits));
        *point = pwk_location_of(mesh, drawn);
        if (fits && pwk_distance(pwk_plan_of(point->point), pwk_plan_of(centre.point)) < (double)radius) {
            return PWK_OK;
        }
    }
    /* Almost none of the ground is in the circle, but its centre is. */
    bool fits;
    PWK_TRY(check_fit(query, &resolved, position, &fits));
    *point = pwk_location_of(mesh, pwk_nearest_position(mesh, position.polygon, position.at));
    return fits ? PWK_OK : PWK_OFF_MESH;
}
