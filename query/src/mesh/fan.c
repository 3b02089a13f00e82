#include "query/src/mesh/fan.h"

static uint32_t find_leaving_wall(const pwk_mesh_filter *filter, uint32_t member)
{
    const pwk_mesh_half_edge *edges = filter->mesh->half_edges.items;
    uint32_t edge = member;
    while (!pwk_is_wall(filter, edge)) {
        edge = edges[edges[edge].twin].next;
        if (edge == member) {
            return PWK_NONE;
        }
    }
    return edge;
}

pwk_fan pwk_fan_at(const pwk_mesh_filter *filter, uint32_t edge)
{
    const pwk_mesh *mesh = filter->mesh;
    const pwk_mesh_half_edge *edges = mesh->half_edges.items;
    pwk_fan fan = {find_leaving_wall(filter, edge), PWK_NONE, PWK_UP_TO_HALF_A_TURN};
    for (uint32_t spoke = fan.leaving; spoke != PWK_NONE;) {
        fan.arriving = edges[spoke].previous;
        spoke = pwk_is_wall(filter, fan.arriving) ? PWK_NONE : edges[fan.arriving].twin;
        const double turn =
            pwk_turn(edges[edge].start, pwk_edge_to(mesh, fan.leaving), edges[fan.arriving].start);
        if (turn >= 0 && fan.span == PWK_OVER_HALF_A_TURN) {
            fan.span = PWK_A_TURN_OR_MORE;
        } else if (fan.span == PWK_UP_TO_HALF_A_TURN && (turn < 0 || (turn == 0 && spoke != PWK_NONE))) {
            fan.span = PWK_OVER_HALF_A_TURN;
        }
    }
    return fan;
}
