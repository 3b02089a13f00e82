/* Random points, uniform by area in plan. */
#include "query/src/clip.h"
#include "query/src/query.h"

enum {
    QUICK_ATTEMPTS = 16,  /* At a polygon that the filter allows, before all are looked at. */
    CIRCLE_ATTEMPTS = 256 /* At a point of the square that is in the circle. */
};

/* From 0 to below 1, by SplitMix64 (Steele, Lea and Flood, 2014). */
static double random_fraction(uint64_t *seed)
{
    uint64_t bits = *seed += 0x9E3779B97F4A7C15u;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9u;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBu;
    return (double)((bits ^ (bits >> 31)) >> 11) / 9007199254740992.0;
}

/* Keeps one of a stream of things, each with a chance in proportion to its weight. */
static bool takes_place(double *total, double weight, uint64_t *seed)
{
    *total += weight;
    return weight > 0 && random_fraction(seed) * *total <= weight;
}

typedef struct choice {
    double area;
    pwk_point corners[3];
    uint32_t polygon;
} choice;

static void consider(choice *chosen, const pwk_outline *outline, uint32_t polygon, uint64_t *seed)
{
    const pwk_point *points = outline->points;
    for (uint32_t i = 2; i < outline->count; i++) {
        if (takes_place(&chosen->area, PWK_MAX(pwk_turn(points[0], points[i - 1], points[i]), 0), seed)) {
            *chosen = (choice){chosen->area, {points[0], points[i - 1], points[i]}, polygon};
        }
    }
}

static pwk_location random_point_of(const pwk_mesh *mesh, const choice *chosen, uint64_t *seed)
{
    const pwk_point on_edge =
        pwk_point_between(chosen->corners[1], chosen->corners[2], random_fraction(seed));
    const pwk_point at = pwk_point_between(chosen->corners[0], on_edge, sqrt(random_fraction(seed)));
    return pwk_location_of(mesh, pwk_spot_in(mesh, chosen->polygon, at));
}

/* The mesh must show some ground. Rounding may lead to a hidden polygon. */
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
    const pwk_mesh_tile *tile = &mesh->tiles.items[mesh->polygons.items[polygon].tile];
    const double *before = &tile->area_before[polygon - tile->first_polygon];
    return before[1] - before[0];
}

static uint32_t choose_polygon(const pwk_access *access, uint64_t *seed)
{
    const pwk_mesh *mesh = access->mesh;
    for (uint32_t attempt = 0; attempt < QUICK_ATTEMPTS && mesh->info.polygon_count > 0; attempt++) {
        const uint32_t polygon = polygon_at_area(mesh, random_fraction(seed) * mesh->totals[1].area);
        if (mesh->polygons.items[polygon].is_shown && pwk_allows(access, polygon)) {
            return polygon;
        }
    }
    uint32_t chosen = PWK_NONE;
    double total = 0;
    for (uint32_t polygon = 0; polygon < mesh->polygons.count; polygon++) {
        const double area = mesh->polygons.items[polygon].is_shown ? area_of(mesh, polygon) : 0;
        chosen =
            area > 0 && pwk_allows(access, polygon) && takes_place(&total, area, seed) ? polygon : chosen;
    }
    return chosen;
}

pwk_status pwk_find_random_point(pwk_query *query, uint64_t *seed, const pwk_filter *filter,
                                 pwk_location *point)
{
    pwk_access access;
    PWK_TRY(query && seed && point ? pwk_access_from(query->mesh, filter, &access) : PWK_ERROR_ARGUMENT);
    const uint32_t polygon = choose_polygon(&access, seed);
    if (polygon == PWK_NONE) {
        *point = (pwk_location){0};
        return PWK_OFF_MESH;
    }
    const pwk_outline outline = pwk_clip_polygon(query->mesh, polygon, (pwk_point){-HUGE_VAL, -HUGE_VAL},
                                                 (pwk_point){HUGE_VAL, HUGE_VAL});
    choice chosen = {.polygon = polygon};
    consider(&chosen, &outline, polygon, seed);
    *point = random_point_of(query->mesh, &chosen, seed);
    return PWK_OK;
}

pwk_status pwk_find_random_point_in_circle(pwk_query *query, uint64_t *seed, pwk_location centre,
                                           float radius, const pwk_filter *filter, pwk_location *point)
{
    pwk_spot spot;
    pwk_access access;
    PWK_TRY(seed && point && radius > 0 ? pwk_stand_at(query, centre, filter, &spot, &access)
                                        : PWK_ERROR_ARGUMENT);
    const pwk_mesh *mesh = query->mesh;
    const double reach = (double)radius / mesh->cell_size;
    PWK_TRY(pwk_walk_circle(query, &access, spot, reach));
    for (uint32_t attempt = 0; attempt < CIRCLE_ATTEMPTS; attempt++) {
        choice chosen = {.polygon = spot.polygon, .corners = {spot.at, spot.at, spot.at}};
        for (uint32_t step = 0; step < query->trail.count; step++) {
            const uint32_t polygon = pwk_step_polygon(query, step);
            const pwk_outline outline =
                pwk_clip_polygon(mesh, polygon, (pwk_point){spot.at.x - reach, spot.at.z - reach},
                                 (pwk_point){spot.at.x + reach, spot.at.z + reach});
            consider(&chosen, &outline, polygon, seed);
        }
        *point = random_point_of(mesh, &chosen, seed);
        if (pwk_distance(pwk_plan_of(point->point), pwk_plan_of(centre.point)) < (double)radius) {
            return PWK_OK;
        }
    }
    /* Next to none of the ground is in the circle, but its centre is. */
    *point = pwk_location_of(mesh, pwk_spot_in(mesh, spot.polygon, spot.at));
    return PWK_OK;
}
