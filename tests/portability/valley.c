#include "tests/portability/valley.h"

#include <polywalk/editor.h>

/* Knuth's linear congruential generator for MMIX. */
float next_number(uint64_t *seed, float limit)
{
    *seed = *seed * 6364136223846793005u + 1442695040888963407u;
    return limit * (float)(*seed >> 40) / 16777216.0f;
}

/* Parabolas that join like a sine wave. */
static float wave(int at, int period)
{
    const float phase = (float)(at % period) / (float)period;
    return (at / period % 2 ? 4.0f : -4.0f) * phase * (1 - phase);
}

static float ground_height(int x, int z)
{
    return 0.9f * wave(x, 13) + 0.7f * wave(z, 9) + 0.15f * wave(x + 2 * z, 5);
}

static void add_quad(valley *self, const uint32_t corners[4], pwk_area area)
{
    static const int order[6] = {0, 1, 2, 0, 2, 3};
    for (uint32_t i = 0; i < 6; i++) {
        self->indices[3 * self->level.triangle_count + i] = corners[order[i]];
    }
    self->areas[self->level.triangle_count++] = area;
    self->areas[self->level.triangle_count++] = area;
}

static void add_ground(valley *self)
{
    const uint32_t row = VALLEY_SIDE + 1;
    for (int z = 0; z <= VALLEY_SIDE; z++) {
        for (int x = 0; x <= VALLEY_SIDE; x++) {
            const uint32_t first = self->level.vertex_count++;
            self->vertices[first] = (pwk_vec3){(float)x, ground_height(x, z), (float)z};
            if (x < VALLEY_SIDE && z < VALLEY_SIDE) {
                add_quad(self, (uint32_t[]){first, first + row, first + row + 1, first + 1},
                         ground_height(x, z) < -1 ? PWK_AREA_WATER : PWK_AREA_WALKABLE);
            }
        }
    }
}

/* The pose is that of the middle of its base. */
static void add_box(valley *self, pwk_vec3 size, pwk_pose pose)
{
    static const uint32_t faces[6][4] = {{2, 6, 7, 3}, {0, 1, 5, 4}, {0, 4, 6, 2},
                                         {1, 3, 7, 5}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    const uint32_t first = self->level.vertex_count;
    for (int corner = 0; corner < 8; corner++) {
        const pwk_vec3 local = {corner & 1 ? size.x / 2 : -size.x / 2, corner & 2 ? size.y : 0,
                                corner & 4 ? size.z / 2 : -size.z / 2};
        self->vertices[self->level.vertex_count++] = pwk_pose_apply(pose, local);
    }
    for (int face = 0; face < 6; face++) {
        const uint32_t *own = faces[face];
        add_quad(self, (uint32_t[]){first + own[0], first + own[1], first + own[2], first + own[3]},
                 PWK_AREA_ROAD);
    }
}

void build_valley(valley *self)
{
    self->level = (pwk_level){.vertices = self->vertices, .indices = self->indices, .areas = self->areas};
    add_ground(self);
    add_box(self, (pwk_vec3){1, 8, 22}, pwk_pose_at((pwk_vec3){24, -3, 11}));
    add_box(self, (pwk_vec3){1, 8, 23}, pwk_pose_at((pwk_vec3){24, -3, 36.5f}));
    uint64_t seed = 1;
    for (int crate = 0; crate < VALLEY_CRATES; crate++) {
        /* One to a statement, as the order within an initialiser is the compiler's choice. */
        const int x = 2 + (int)next_number(&seed, 17) + crate % 2 * 27;
        const int z = 2 + (int)next_number(&seed, 44);
        const float width = 0.5f + next_number(&seed, 2);
        const float height = 0.6f + next_number(&seed, 2.5f);
        const float tilt = next_number(&seed, 0.2f);
        const float turn = next_number(&seed, 360);
        const pwk_pose pose = {{(float)x, ground_height(x, z) - 0.5f, (float)z},
                               pwk_rotation_about((pwk_vec3){tilt, 1, 0}, turn)};
        add_box(self, (pwk_vec3){width, height, 1.5f}, pose);
    }
}
