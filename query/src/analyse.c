/* What searches need to know about the shape of the mesh: its vertices, and its dead ends. */
#include "query/src/mesh.h"

/* The next side counter-clockwise round a side's start, or PWK_NONE at a wall. */
static uint32_t rotate(const pwk_mesh_side *sides, uint32_t side)
{
    return sides[sides[side].previous].twin;
}

/* Whether the ground round the start of a wall spans more than half a turn. */
static bool is_corner(const pwk_mesh *mesh, uint32_t wall)
{
    const pwk_mesh_side *sides = mesh->sides.items;
    const pwk_point at = pwk_side_from(mesh, wall);
    const pwk_point along = pwk_side_to(mesh, wall);
    for (uint32_t side = wall; side != PWK_NONE; side = rotate(sides, side)) {
        const double turn = pwk_turn(at, along, pwk_side_from(mesh, sides[side].previous));
        if (turn < 0 || (turn == 0 && rotate(sides, side) != PWK_NONE)) {
            return true;
        }
    }
    return false;
}

static void name_vertex(pwk_mesh *mesh, uint32_t first)
{
    pwk_mesh_side *sides = mesh->sides.items;
    for (uint32_t side = first; side != PWK_NONE && sides[side].vertex == PWK_NONE;
         side = rotate(sides, side)) {
        sides[side].vertex = mesh->vertex_count;
    }
    mesh->vertex_count++;
}

/* Corners first, then the other vertices on walls, then those in the open. */
static void number_vertices(pwk_mesh *mesh)
{
    const pwk_mesh_side *sides = mesh->sides.items;
    for (uint32_t round = 0; round < 3; round++) {
        for (uint32_t side = 0; side < mesh->sides.count; side++) {
            const bool is_wall = sides[side].neighbour == PWK_NONE;
            if (sides[side].vertex == PWK_NONE &&
                (round == 2 || (is_wall && (round == 1 || is_corner(mesh, side))))) {
                name_vertex(mesh, side);
            }
        }
        mesh->corner_count = round == 0 ? mesh->vertex_count : mesh->corner_count;
    }
}

static void note_corner_walls(pwk_mesh *mesh)
{
    for (uint32_t side = 0; side < mesh->sides.count; side++) {
        const pwk_mesh_side *ends[2] = {&mesh->sides.items[side],
                                        &mesh->sides.items[mesh->sides.items[side].next]};
        for (uint32_t end = 0; end < 2 && ends[0]->neighbour == PWK_NONE; end++) {
            if (ends[end]->vertex < mesh->corner_count) {
                mesh->corner_walls[ends[end]->vertex].x[end] = ends[1 - end]->start.x - ends[end]->start.x;
                mesh->corner_walls[ends[end]->vertex].z[end] = ends[1 - end]->start.z - ends[end]->start.z;
            }
        }
    }
}

/* A polygon with one way out is a dead end, and so is one whose other ways all lead into dead ends. */
static void peel(pwk_mesh *mesh, uint32_t *ways, uint32_t polygon)
{
    const pwk_mesh_side *sides = mesh->sides.items;
    while (ways[polygon] == 1) {
        uint32_t side = mesh->polygons[polygon].first_side;
        while (sides[side].neighbour == PWK_NONE || ways[sides[side].neighbour] == 0) {
            side++;
        }
        mesh->polygons[polygon].way_out = side;
        mesh->sides.items[sides[side].twin].enters_dead_end = true;
        ways[polygon] = 0;
        polygon = sides[side].neighbour;
        ways[polygon]--;
    }
}

pwk_status pwk_analyse_mesh(pwk_mesh *mesh, pwk_arena *scratch)
{
    uint32_t *ways;
    number_vertices(mesh);
    PWK_TRY(PWK_NEW(mesh->arena, mesh->corner_walls, mesh->corner_count));
    note_corner_walls(mesh);
    PWK_TRY(PWK_NEW_ZEROED(scratch, ways, mesh->info.stored_polygon_count));
    for (uint32_t side = 0; side < mesh->sides.count; side++) {
        if (mesh->sides.items[side].neighbour != PWK_NONE) {
            ways[mesh->sides.items[side].neighbour]++;
        }
    }
    for (uint32_t polygon = 0; polygon < mesh->info.stored_polygon_count; polygon++) {
        peel(mesh, ways, polygon);
    }
    return PWK_NEW_ZEROED(mesh->arena, mesh->landmarks, mesh->vertex_count);
}
