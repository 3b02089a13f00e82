/* Cuts a mesh's polygons until Detour can hold them.
 *
 * Every side of a polygon becomes an edge, so that neighbours share whole edges. On a tile border each edge
 * then meets exactly one other, and Detour's limit of four never matters. */
#include "tools/io/src/detour/plan.h"

enum {
    MOST_DETAIL = 255, /* Triangles of a polygon, and points that they can name. */
    FEW_TRIANGLES = 24 /* So many stay within that, however they are clipped. */
};

/* Cells. */
#define SAME_POINT 1e-5

static pwk_status add_polygon(detour_plan *plan, uint32_t polygon, uint32_t *edge_of_side)
{
    const pwk_mesh *mesh = plan->mesh;
    const pwk_mesh_polygon *record = &mesh->polygons.items[polygon];
    pwk_web *web = &plan->web;
    web->ring.count = 0;
    for (uint32_t side = record->first_side; side < record->end_side; side++) {
        const uint32_t vertex = mesh->sides.items[side].vertex;
        web->points.items[vertex] = pwk_web_point_of(mesh->sides.items[side].start);
        edge_of_side[side] = web->edges.count + web->ring.count;
        PWK_TRY(PWK_PUSH(web->arena, web->ring, vertex));
    }
    plan->face_of_polygon[polygon] = web->faces.count;
    return pwk_web_add_face(web, web->ring.items, web->ring.count, polygon);
}

/* Points are numbered like the mesh's vertices. */
static pwk_status add_polygons(detour_plan *plan)
{
    const pwk_mesh *mesh = plan->mesh;
    pwk_web *web = &plan->web;
    uint32_t *edge_of_side;
    PWK_TRY(PWK_NEW(web->arena, edge_of_side, mesh->sides.count));
    PWK_TRY(PWK_NEW(web->arena, plan->face_of_polygon, mesh->polygons.count));
    PWK_TRY(PWK_RESERVE(web->arena, web->points, mesh->vertices.count));
    web->points.count = mesh->vertices.count;
    memset(edge_of_side, 0xFF, mesh->sides.count * sizeof *edge_of_side);
    for (uint32_t polygon = 0; polygon < mesh->polygons.count; polygon++) {
        PWK_TRY(mesh->polygons.items[polygon].is_shown ? add_polygon(plan, polygon, edge_of_side) : PWK_OK);
    }
    for (uint32_t side = 0; side < mesh->sides.count; side++) {
        if (edge_of_side[side] != PWK_NONE && mesh->sides.items[side].neighbour != PWK_NONE) {
            web->edges.items[edge_of_side[side]].twin = edge_of_side[mesh->sides.items[side].twin];
        }
    }
    return PWK_OK;
}

static pwk_point tile_corner_of(const pwk_mesh *mesh, uint32_t polygon)
{
    return mesh->tiles.items[mesh->polygons.items[polygon].tile].corner;
}

pwk_status pwk_detour_find_heights(detour_plan *plan, uint32_t face)
{
    const uint32_t polygon = plan->web.faces.items[face].source;
    const pwk_face source = pwk_mesh_face(plan->mesh, polygon);
    const pwk_point corner = tile_corner_of(plan->mesh, polygon);
    const uint32_t count = pwk_face_triangle_count(&source);
    PWK_TRY(PWK_RESERVE(plan->web.arena, plan->triangles, count));
    for (uint32_t triangle = 0; triangle < count; triangle++) {
        pwk_vec3 points[3];
        pwk_face_triangle(&source, triangle, points);
        for (uint32_t i = 0; i < 3; i++) {
            plan->triangles.items[triangle].corners[i] = (pwk_web_point){
                {corner.x + (double)points[i].x, corner.z + (double)points[i].z}, (double)points[i].y};
        }
    }
    plan->heights.tolerance = SAME_POINT;
    plan->heights.height_tolerance = (double)plan->mesh->info.settings.cell_height / 100;
    plan->heights.most_triangles = MOST_DETAIL;
    return pwk_web_find_heights(&plan->web, face, plan->triangles.items, count, &plan->heights);
}

pwk_status pwk_detour_box_of(detour_plan *plan, uint32_t face, pwk_point box[2])
{
    PWK_TRY(pwk_web_visit(&plan->web, face));
    box[0] = box[1] = pwk_web_corner(&plan->web, 0);
    for (uint32_t place = 1; place < plan->web.ring.count; place++) {
        const pwk_point at = pwk_web_corner(&plan->web, place);
        box[0] = (pwk_point){PWK_MIN(box[0].x, at.x), PWK_MIN(box[0].z, at.z)};
        box[1] = (pwk_point){PWK_MAX(box[1].x, at.x), PWK_MAX(box[1].z, at.z)};
    }
    return PWK_OK;
}

/* ---- Cuts along an axis ---- */

typedef struct line {
    bool across_x;
    double at;
} line;

static double offset_from(line cut, pwk_web_point point)
{
    return (cut.across_x ? point.at.x : point.at.z) - cut.at;
}

static pwk_status split_edge_at(detour_plan *plan, uint32_t edge, line cut)
{
    pwk_web *web = &plan->web;
    const double start = offset_from(cut, pwk_web_start(web, edge));
    const double end = offset_from(cut, pwk_web_end(web, edge));
    if (start * end >= 0) {
        return PWK_OK;
    }
    pwk_web_point point =
        pwk_web_between(pwk_web_start(web, edge), pwk_web_end(web, edge), start / (start - end));
    *(cut.across_x ? &point.at.x : &point.at.z) = cut.at;
    const uint32_t polygon = web->faces.items[web->edges.items[edge].face].source;
    const pwk_face source = pwk_mesh_face(plan->mesh, polygon);
    point.y = pwk_face_height(&source, pwk_point_minus(point.at, tile_corner_of(plan->mesh, polygon)));
    PWK_TRY(PWK_PUSH(web->arena, web->points, point));
    return pwk_web_split_edge(web, edge, web->points.count - 1);
}

/* The face has just been visited, and has corners on both sides of the line. */
static pwk_status cut_face(detour_plan *plan, uint32_t face, line cut)
{
    pwk_web *web = &plan->web;
    for (uint32_t place = 0; place < web->ring.count; place++) {
        PWK_TRY(split_edge_at(plan, web->ring.items[place], cut));
    }
    PWK_TRY(pwk_web_visit(web, face));
    uint32_t leaving[2] = {PWK_NONE, PWK_NONE};
    for (uint32_t place = 0; place < web->ring.count; place++) {
        const uint32_t edge = web->ring.items[place];
        const double end = offset_from(cut, pwk_web_end(web, edge));
        if (offset_from(cut, pwk_web_start(web, edge)) == 0 && end != 0) {
            leaving[end > 0] = edge;
        }
    }
    const bool is_crossed = leaving[0] != PWK_NONE && leaving[1] != PWK_NONE;
    return is_crossed ? pwk_web_split_face(web, leaving[0], leaving[1]) : PWK_ERROR_FORMAT;
}

/* Leaves the face in the first tile that it reaches into. */
static pwk_status cut_at_borders(detour_plan *plan, uint32_t face)
{
    for (;;) {
        pwk_point box[2];
        PWK_TRY(pwk_detour_box_of(plan, face, box));
        const detour_place place = detour_place_at(plan, box[0]);
        const pwk_point far = {plan->corner.x + (place.x + 1) * plan->width,
                               plan->corner.z + (place.z + 1) * plan->width};
        if (box[1].x <= far.x && box[1].z <= far.z) {
            return PWK_OK;
        }
        PWK_TRY(cut_face(plan, face, box[1].x > far.x ? (line){true, far.x} : (line){false, far.z}));
    }
}

/* Halves a face that has too much detail. */
static pwk_status limit_detail(detour_plan *plan, uint32_t face)
{
    const pwk_face source = pwk_mesh_face(plan->mesh, plan->web.faces.items[face].source);
    if (pwk_face_triangle_count(&source) <= FEW_TRIANGLES) {
        return PWK_OK;
    }
    PWK_TRY(pwk_detour_find_heights(plan, face));
    if (plan->heights.indices.count / 3 <= MOST_DETAIL && plan->heights.points.count <= MOST_DETAIL) {
        return PWK_OK;
    }
    pwk_point box[2];
    PWK_TRY(pwk_detour_box_of(plan, face, box));
    const pwk_point size = pwk_point_minus(box[1], box[0]);
    const pwk_point middle = pwk_point_between(box[0], box[1], 0.5);
    PWK_TRY(PWK_MAX(size.x, size.z) > SAME_POINT ? PWK_OK : PWK_ERROR_FORMAT);
    return cut_face(plan, face, size.x > size.z ? (line){true, middle.x} : (line){false, middle.z});
}

/* A cut gives the neighbours another corner, so this goes round until there was none. */
static pwk_status cut_faces(detour_plan *plan, uint32_t *face)
{
    pwk_web *web = &plan->web;
    for (*face = 0; *face < web->faces.count; ++*face) {
        PWK_TRY(cut_at_borders(plan, *face));
    }
    for (uint32_t point_count = 0; point_count != web->points.count;) {
        point_count = web->points.count;
        for (*face = 0; *face < web->faces.count; ++*face) {
            PWK_TRY(pwk_web_limit_corners(web, *face, DETOUR_MAX_CORNERS));
            PWK_TRY(limit_detail(plan, *face));
        }
    }
    return PWK_OK;
}

pwk_status pwk_detour_cut(detour_plan *plan)
{
    uint32_t face = 0;
    PWK_TRY(add_polygons(plan));
    const pwk_status status = cut_faces(plan, &face);
    if (status != PWK_ERROR_FORMAT) {
        return status;
    }
    const pwk_web_point near = pwk_web_start(&plan->web, plan->web.faces.items[face].edge);
    const pwk_level_point at =
        pwk_frame_to_level(&plan->mesh->info.frame, pwk_to_world(plan->mesh, near.at, near.y));
    return PWK_FAIL(
        plan->error, PWK_ERROR_LIMIT,
        "the polygon at (%.9g, %.9g, %.9g) cannot be cut to Detour's 6 vertices and 255 triangles", at.x,
        at.y, at.z);
}
