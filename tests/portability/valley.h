/* A level that is the same on every machine, as it takes nothing but arithmetic. */
#ifndef POLYWALK_TESTS_VALLEY_H
#define POLYWALK_TESTS_VALLEY_H

#include <polywalk/bake.h>

enum {
    VALLEY_SIDE = 48, /* World units, and squares of ground, along each side. */
    VALLEY_CRATES = 40,
    VALLEY_VERTICES = (VALLEY_SIDE + 1) * (VALLEY_SIDE + 1) + 8 * (VALLEY_CRATES + 2),
    VALLEY_TRIANGLES = 2 * VALLEY_SIDE * VALLEY_SIDE + 12 * (VALLEY_CRATES + 2)
};

/* Rolling ground with water, turned and tilted crates, and a wall with a gate across the middle. */
typedef struct valley {
    pwk_vec3 vertices[VALLEY_VERTICES];
    uint32_t indices[3 * VALLEY_TRIANGLES];
    pwk_area areas[VALLEY_TRIANGLES];
    pwk_level level;
} valley;

void build_valley(valley *self);

/* From 0 to below `limit`. */
float next_number(uint64_t *seed, float limit);

#endif
