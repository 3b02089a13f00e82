/* Builds small levels, bakes them, and keeps what tests need to look at. */
#ifndef POLYWALK_TESTS_SCENE_H
#define POLYWALK_TESTS_SCENE_H

#include "tests/support/testing.h"

#include <polywalk/query.h>
#include <polywalk/stages.h>

#define PI 3.14159265358979323846

typedef struct scene {
    pwk_level level;
    pwk_bake_config config;
    pwk_area area; /* For the triangles added next. */
    double turn;   /* Degrees about the Y axis by which they are turned. */

    pwk_vec3 *vertices;
    uint32_t *indices;
    pwk_area *areas;

    pwk_plan *plan; /* After scene_stage. */
    pwk_arena *arena;

    pwk_baked baked; /* After scene_bake. */
    pwk_mesh *mesh;
    pwk_query *query;
} scene;

/* No triangles, and the default config on one thread. */
scene scene_create(void);
void scene_destroy(scene *self);

/* A point turned like the triangles. */
pwk_vec3 scene_point(const scene *self, double x, double y, double z);

void add_triangle(scene *self, pwk_vec3 a, pwk_vec3 b, pwk_vec3 c);
void add_quad(scene *self, pwk_vec3 a, pwk_vec3 b, pwk_vec3 c, pwk_vec3 d);

/* Rises along x from `west_y` to `east_y`. */
void add_ramp(scene *self, float west, float north, float east, float south, float west_y, float east_y);
void add_floor(scene *self, float west, float north, float east, float south, float y);
void add_box(scene *self, float west, float north, float east, float south, float bottom, float top);

/* A ramp round the origin, between the radii 1.5 and 5. */
void add_spiral(scene *self, int turns, float pitch);

/* Rolling ground from the origin to (size, size). */
void add_hills(scene *self, int size);
double hill_height(double x, double z);

/* Two storeys joined by a ramp, with turned boxes, kerbs and patches of other areas, within 0 to 40. */
void add_random_building(scene *self, uint64_t seed);

/* What the stages made of one tile. */
typedef struct staged_tile {
    pwk_voxels *voxels;
    pwk_surface *surface;
    pwk_contours *contours;
    pwk_polygons *polygons;
    pwk_detail *detail;
} staged_tile;

typedef enum stage {
    STAGE_VOXELIZE,
    STAGE_FILTER,
    STAGE_ERODE,
    STAGE_DISTANCE,
    STAGE_REGIONS,
    STAGE_CONTOURS,
    STAGE_POLYGONS,
    STAGE_DETAIL
} stage;

/* Plans the bake, once, and returns the number of tiles. */
uint32_t scene_tile_count(scene *self);

/* Runs a tile up to and including a stage. */
staged_tile scene_stage(scene *self, uint32_t tile, stage last);

/* Bakes, loads and makes a query; all must succeed. */
void scene_bake(scene *self);

/* Whether the baked mesh has ground straight above or below a point, within `tolerance` of it. */
bool has_ground(scene *self, pwk_vec3 point, float tolerance);

/* A random point of a random polygon. */
pwk_location random_location(scene *self, uint64_t *seed);

double plan_distance(pwk_vec3 a, pwk_vec3 b);
double plan_length(const pwk_path *path);

/* Positive if c lies to the left of the way from a to b. */
double plan_turn(pwk_vec3 a, pwk_vec3 b, pwk_vec3 c);

#endif
