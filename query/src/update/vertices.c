#include "query/src/update/vertices.h"

#include "query/src/mesh/fan.h"

/* The next half-edge counter-clockwise round a half-edge's start, or PWK_NONE at a wall. */
static uint32_t rotate(const pwk_mesh_half_edge *edges, uint32_t edge)
{
    return edges[edges[edge].previous].twin;
}

/* The next of a fan, or PWK_NONE after its last. */
static uint32_t next_in_fan(const pwk_mesh_half_edge *edges, uint32_t first, uint32_t edge)
{
    return rotate(edges, edge) == first ? PWK_NONE : rotate(edges, edge);
}

/* The wall that a fan begins with, or any of its half-edges if it goes all round. */
static uint32_t first_of_fan(const pwk_mesh_half_edge *edges, uint32_t member)
{
    uint32_t edge = member;
    while (edges[edge].twin != PWK_NONE && edges[edges[edge].twin].next != member) {
        edge = edges[edges[edge].twin].next;
    }
    return edge;
}

/* Returns the fan's last half-edge. */
static uint32_t label_fan(pwk_mesh_half_edge *edges, uint32_t first, uint32_t vertex, bool at_corner)
{
    uint32_t last = first;
    for (uint32_t edge = first; edge != PWK_NONE; edge = next_in_fan(edges, first, edge)) {
        edges[edge].vertex = vertex;
        edges[edge].starts_at_corner = at_corner;
        last = edge;
    }
    return last;
}

static uint32_t take_vertex(pwk_mesh *mesh)
{
    const uint32_t vertex = mesh->first_unused_vertex;
    if (vertex != PWK_NONE) {
        mesh->first_unused_vertex = mesh->vertices.items[vertex].edge;
        return vertex;
    }
    mesh->landmarks.items[mesh->landmarks.count++] = (pwk_landmark_distances){{0}};
    return mesh->vertices.count++;
}

static void create_vertex(pwk_mesh *mesh, uint32_t polygon, uint32_t edge)
{
    pwk_mesh_half_edge *edges = mesh->half_edges.items;
    const uint32_t first = first_of_fan(edges, edge);
    const uint32_t vertex = take_vertex(mesh);
    const pwk_fan_span span = pwk_fan_at(&(pwk_mesh_filter){.mesh = mesh}, first).span;
    const uint32_t last = label_fan(edges, first, vertex, span != PWK_UP_TO_HALF_A_TURN);
    const pwk_point ahead = pwk_point_minus(edges[edges[first].next].start, edges[first].start);
    const pwk_point behind = pwk_point_minus(edges[edges[last].previous].start, edges[first].start);
    const pwk_corner_walls walls = {{(float)ahead.x, (float)behind.x}, {(float)ahead.z, (float)behind.z}};
    mesh->vertices.items[vertex] =
        (pwk_mesh_vertex){span == PWK_A_TURN_OR_MORE ? (pwk_corner_walls){{0}, {0}} : walls, polygon, edge};
}

void pwk_create_vertices(pwk_mesh *mesh, uint32_t polygon)
{
    const pwk_mesh_polygon *record = &mesh->polygons.items[polygon];
    for (uint32_t edge = record->first_edge; edge < record->end_edge; edge++) {
        if (mesh->half_edges.items[edge].vertex == PWK_NONE) {
            create_vertex(mesh, polygon, edge);
        }
    }
}

void pwk_remove_vertices(pwk_mesh *mesh, uint32_t polygon)
{
    const pwk_mesh_polygon *record = &mesh->polygons.items[polygon];
    pwk_mesh_half_edge *edges = mesh->half_edges.items;
    for (uint32_t edge = record->first_edge; edge < record->end_edge; edge++) {
        const uint32_t vertex = edges[edge].vertex;
        if (vertex != PWK_NONE) {
            mesh->vertices.items[vertex] =
                (pwk_mesh_vertex){.polygon = PWK_NONE, .edge = mesh->first_unused_vertex};
            mesh->first_unused_vertex = vertex;
            (void)label_fan(edges, first_of_fan(edges, edge), PWK_NONE, false);
        }
    }
}
