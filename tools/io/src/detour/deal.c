/* Deals faces and links out to tiles, and checks how Detour will join those. */
#include "tools/io/src/detour/borders.h"
#include "tools/io/src/detour/plan.h"

static pwk_status deal_face(detour_plan *plan, uint32_t face, pwk_table *by_place)
{
    pwk_arena *arena = plan->web.arena;
    pwk_point box[2];
    PWK_TRY(pwk_detour_box_of(plan, face, box));
    const detour_place place = detour_place_at(plan, box[0]);
    uint32_t tile = pwk_table_find(by_place, detour_key_of(place));
    if (tile == PWK_NONE) {
        tile = plan->tiles.count;
        PWK_TRY(pwk_table_put(arena, by_place, detour_key_of(place), tile));
        PWK_TRY(PWK_PUSH(arena, plan->tiles, (detour_planned_tile){.place = place}));
    }
    plan->tile_of_face[face] = tile;
    plan->number_of_face[face] = plan->tiles.items[tile].faces.count;
    return PWK_PUSH(arena, plan->tiles.items[tile].faces, face);
}

/* The tile of the piece that the spot lies deepest in. */
static uint32_t tile_of_spot(const detour_plan *plan, pwk_spot spot)
{
    const pwk_web *web = &plan->web;
    uint32_t best = plan->face_of_polygon[spot.polygon];
    double deepest = -HUGE_VAL;
    for (uint32_t face = best; face != PWK_NONE; face = web->faces.items[face].sibling) {
        uint32_t edge = web->faces.items[face].edge;
        double depth = HUGE_VAL;
        do {
            depth = PWK_MIN(depth, pwk_turn(pwk_web_start(web, edge).at, pwk_web_end(web, edge).at, spot.at));
            edge = web->edges.items[edge].next;
        } while (edge != web->faces.items[face].edge);
        best = depth > deepest ? face : best;
        deepest = PWK_MAX(deepest, depth);
    }
    return plan->tile_of_face[best];
}

static pwk_status deal_links(detour_plan *plan)
{
    for (uint32_t i = 0; i < plan->mesh->links.count; i++) {
        const pwk_mesh_link *link = &plan->mesh->links.items[i];
        if (!detour_is_exported(link)) {
            continue;
        }
        const detour_planned_link planned = {
            i, {tile_of_spot(plan, link->ends[0]), tile_of_spot(plan, link->ends[1])}};
        PWK_TRY(PWK_PUSH(plan->web.arena, plan->tiles.items[planned.tiles[0]].links, planned));
        plan->tiles.items[planned.tiles[1]].landing_count++;
        if (planned.tiles[0] != planned.tiles[1] &&
            detour_side_towards(plan, planned.tiles[0], planned.tiles[1]) == DETOUR_SAME_PLACE) {
            plan->far_link = link;
        }
    }
    return PWK_OK;
}

/* Counts a tile's vertices, and lists its edges that lead to another. `seen` has each point's last tile. */
static pwk_status survey_tile(detour_plan *plan, uint32_t index, uint32_t *seen, detour_borders *borders)
{
    detour_planned_tile *tile = &plan->tiles.items[index];
    pwk_web *web = &plan->web;
    uint32_t vertex_count = 2 * tile->links.count;
    for (uint32_t i = 0; i < tile->faces.count; i++) {
        PWK_TRY(pwk_web_visit(web, tile->faces.items[i]));
        for (uint32_t place = 0; place < web->ring.count; place++) {
            const uint32_t edge = web->ring.items[place];
            vertex_count += seen[web->edges.items[edge].point] != index;
            seen[web->edges.items[edge].point] = index;
            const detour_border border = {.start = detour_point_of(plan, pwk_web_start(web, edge)),
                                          .end = detour_point_of(plan, pwk_web_end(web, edge)),
                                          .place = tile->place,
                                          .side = detour_side_of_edge(plan, edge),
                                          .tile = index,
                                          .polygon = i,
                                          .edge = edge};
            PWK_TRY(border.side == DETOUR_SAME_PLACE ? PWK_OK : PWK_PUSH(web->arena, *borders, border));
        }
    }
    plan->most_vertices = PWK_MAX(plan->most_vertices, vertex_count);
    plan->most_polygons = PWK_MAX(plan->most_polygons, tile->faces.count + tile->links.count);
    return PWK_OK;
}

static pwk_status try_climb(detour_plan *plan, detour_borders *borders, detour_crossings *crossings)
{
    for (uint32_t i = 0; i < borders->count; i++) {
        borders->items[i].climb = plan->climb;
    }
    PWK_TRY(pwk_detour_find_crossings(borders, plan->web.arena, crossings, plan->error));
    uint32_t true_count = 0;
    for (uint32_t i = 0; i < crossings->count; i++) {
        const uint32_t edge = borders->items[crossings->items[i].from].edge;
        true_count += plan->web.edges.items[edge].twin == borders->items[crossings->items[i].to].edge;
    }
    plan->lost_portals = (borders->count - true_count + 1) / 2;
    plan->false_portals = (crossings->count - true_count + 1) / 2;
    return PWK_OK;
}

/* Twins have the same heights, so any climb joins them that leaves room for rounding. */
static pwk_status settle_climb(detour_plan *plan, detour_borders *borders)
{
    const pwk_agent_shape agent = plan->mesh->info.settings.agent;
    const float least = detour_length_of(plan, (double)agent.height / 100);
    detour_crossings crossings = {0};
    plan->climb = PWK_MAX(detour_length_of(plan, (double)agent.max_climb), least);
    if (borders->count == 0) {
        return PWK_OK;
    }
    PWK_TRY(try_climb(plan, borders, &crossings));
    while (plan->false_portals > 0 && plan->climb > least) {
        plan->climb = PWK_MAX(plan->climb / 2, least);
        PWK_TRY(try_climb(plan, borders, &crossings));
    }
    return PWK_OK;
}

pwk_status pwk_detour_deal(detour_plan *plan)
{
    const pwk_web *web = &plan->web;
    pwk_table by_place = {0};
    detour_borders borders = {0};
    uint32_t *seen;
    PWK_TRY(PWK_NEW(web->arena, plan->tile_of_face, web->faces.count));
    PWK_TRY(PWK_NEW(web->arena, plan->number_of_face, web->faces.count));
    PWK_TRY(PWK_NEW(web->arena, seen, web->points.count));
    memset(seen, 0xFF, web->points.count * sizeof *seen);
    for (uint32_t face = 0; face < web->faces.count; face++) {
        PWK_TRY(deal_face(plan, face, &by_place));
    }
    PWK_TRY(deal_links(plan));
    for (uint32_t tile = 0; tile < plan->tiles.count; tile++) {
        PWK_TRY(survey_tile(plan, tile, seen, &borders));
    }
    return settle_climb(plan, &borders);
}
