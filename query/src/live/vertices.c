/* Vertices: the fans of sides that start at one point and are joined round it. */
#include "query/src/live/swap.h"

/* The next side counter-clockwise round a side's start, or PWK_NONE at a wall. */
static uint32_t rotate(const pwk_mesh_side *sides, uint32_t side)
{
    return sides[sides[side].previous].twin;
}

/* The next of a fan, or PWK_NONE after its last. */
static uint32_t next_in_fan(const pwk_mesh_side *sides, uint32_t first, uint32_t side)
{
    return rotate(sides, side) == first ? PWK_NONE : rotate(sides, side);
}

/* The wall that a fan begins with, or any of its sides if it goes all round. */
static uint32_t first_of_fan(const pwk_mesh_side *sides, uint32_t member)
{
    uint32_t side = member;
    while (sides[side].twin != PWK_NONE && sides[sides[side].twin].next != member) {
        side = sides[sides[side].twin].next;
    }
    return side;
}

/* How far the ground reaches round a vertex. */
typedef enum fan_span {
    UP_TO_HALF_A_TURN,
    OVER_HALF_A_TURN,
    A_TURN_OR_MORE /* Steep ground can wind over itself. */
} fan_span;

static fan_span measure_fan(const pwk_mesh *mesh, uint32_t wall)
{
    const pwk_mesh_side *sides = mesh->sides.items;
    const pwk_point at = pwk_side_from(mesh, wall);
    const pwk_point along = pwk_side_to(mesh, wall);
    fan_span span = UP_TO_HALF_A_TURN;
    for (uint32_t side = wall; side != PWK_NONE; side = rotate(sides, side)) {
        const double turn = pwk_turn(at, along, pwk_side_from(mesh, sides[side].previous));
        if (turn >= 0 && span == OVER_HALF_A_TURN) {
            return A_TURN_OR_MORE;
        }
        if (turn < 0 || (turn == 0 && rotate(sides, side) != PWK_NONE)) {
            span = OVER_HALF_A_TURN;
        }
    }
    return span;
}

/* Returns the fan's last side. */
static uint32_t label_fan(pwk_mesh_side *sides, uint32_t first, uint32_t vertex, bool at_corner)
{
    uint32_t last = first;
    for (uint32_t side = first; side != PWK_NONE; side = next_in_fan(sides, first, side)) {
        sides[side].vertex = vertex;
        sides[side].starts_at_corner = at_corner;
        last = side;
    }
    return last;
}

static uint32_t take_vertex(pwk_mesh *mesh)
{
    const uint32_t vertex = mesh->first_unused_vertex;
    if (vertex != PWK_NONE) {
        mesh->first_unused_vertex = mesh->vertices.items[vertex].side;
        return vertex;
    }
    mesh->landmarks.items[mesh->landmarks.count++] = (pwk_landmark_distances){{0}};
    return mesh->vertices.count++;
}

static void name_vertex(pwk_mesh *mesh, uint32_t polygon, uint32_t side)
{
    pwk_mesh_side *sides = mesh->sides.items;
    const uint32_t first = first_of_fan(sides, side);
    const uint32_t vertex = take_vertex(mesh);
    const fan_span span = sides[first].twin == PWK_NONE ? measure_fan(mesh, first) : UP_TO_HALF_A_TURN;
    const uint32_t last = label_fan(sides, first, vertex, span != UP_TO_HALF_A_TURN);
    const pwk_vec3 at = sides[first].start;
    const pwk_vec3 ahead = sides[sides[first].next].start;
    const pwk_vec3 behind = sides[sides[last].previous].start;
    const pwk_corner_walls walls = {{ahead.x - at.x, behind.x - at.x}, {ahead.z - at.z, behind.z - at.z}};
    mesh->vertices.items[vertex] =
        (pwk_mesh_vertex){span == A_TURN_OR_MORE ? (pwk_corner_walls){{0}, {0}} : walls, polygon, side};
}

void pwk_name_vertices(pwk_mesh *mesh, uint32_t polygon)
{
    const pwk_mesh_polygon *record = &mesh->polygons.items[polygon];
    for (uint32_t side = record->first_side; side < record->end_side; side++) {
        if (mesh->sides.items[side].vertex == PWK_NONE) {
            name_vertex(mesh, polygon, side);
        }
    }
}

void pwk_unname_vertices(pwk_mesh *mesh, uint32_t polygon)
{
    const pwk_mesh_polygon *record = &mesh->polygons.items[polygon];
    pwk_mesh_side *sides = mesh->sides.items;
    for (uint32_t side = record->first_side; side < record->end_side; side++) {
        const uint32_t vertex = sides[side].vertex;
        if (vertex != PWK_NONE) {
            mesh->vertices.items[vertex] =
                (pwk_mesh_vertex){.polygon = PWK_NONE, .side = mesh->first_unused_vertex};
            mesh->first_unused_vertex = vertex;
            (void)label_fan(sides, first_of_fan(sides, side), PWK_NONE, false);
        }
    }
}
