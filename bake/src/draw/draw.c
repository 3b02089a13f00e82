/* Debug drawing of what each stage makes. */
#include "bake/src/detail/detail_mesh.h"

#include "common/src/geometry/draw.h"

static pwk_vec3 place(const pwk_window *window, double x, double y, double z)
{
    return pwk_tile_to_mesh(&window->context->params, window->tile, x, y, z);
}

static pwk_vec3 cell_corner(const pwk_window *window, pwk_grid_cell cell, uint32_t direction, double height)
{
    const pwk_lattice_point at = pwk_cell_edge_start(cell, direction % PWK_DIRECTION_COUNT);
    return place(window, at.x, height, at.z);
}

static void draw_quad(const pwk_drawer *drawer, pwk_vec3 a, pwk_vec3 b, pwk_vec3 c, pwk_vec3 d,
                      pwk_color color)
{
    pwk_draw_triangle(drawer, a, b, c, color);
    pwk_draw_triangle(drawer, a, c, d, color);
}

static void draw_cell(const pwk_drawer *drawer, const pwk_window *window, pwk_grid_cell cell, double height,
                      pwk_color color)
{
    draw_quad(drawer, cell_corner(window, cell, 0, height), cell_corner(window, cell, 1, height),
              cell_corner(window, cell, 2, height), cell_corner(window, cell, 3, height), color);
}

static void draw_column(const pwk_drawer *drawer, const pwk_voxels *voxels, const pwk_span_set *set,
                        pwk_grid_cell cell)
{
    const pwk_window *window = &voxels->window;
    const uint32_t column = pwk_window_column(window, cell.x, cell.z);
    for (pwk_span raw = pwk_newest_span(set, column); pwk_is_span(raw); raw = pwk_older_span(set, raw)) {
        const pwk_color color =
            set == &voxels->ground ? pwk_area_color((pwk_area)raw.area) : (pwk_color){110, 110, 116};
        const double low = raw.low * window->context->params.height_unit;
        const double high = raw.high * window->context->params.height_unit;
        draw_cell(drawer, window, cell, high, color);
        for (uint32_t direction = 0; low < high && direction < PWK_DIRECTION_COUNT; direction++) {
            draw_quad(drawer, cell_corner(window, cell, direction, low),
                      cell_corner(window, cell, direction + 1, low),
                      cell_corner(window, cell, direction + 1, high),
                      cell_corner(window, cell, direction, high), color);
        }
    }
}

void pwk_draw_voxels(const pwk_voxels *voxels, const pwk_drawer *drawer)
{
    if (!voxels || !drawer) {
        return;
    }
    const pwk_rectangle cells = pwk_window_interior(&voxels->window);
    for (int32_t z = cells.first_z; z <= cells.last_z; z++) {
        for (int32_t x = cells.first_x; x <= cells.last_x; x++) {
            draw_column(drawer, voxels, &voxels->ground, (pwk_grid_cell){x, z});
            draw_column(drawer, voxels, &voxels->solid, (pwk_grid_cell){x, z});
        }
    }
}

/* Returns false for a span that the view leaves out. */
static bool choose_color(const pwk_surface *surface, pwk_surface_view view, uint32_t span, pwk_color *color)
{
    if (view == PWK_SURFACE_DISTANCES) {
        const int32_t distance = surface->distances ? surface->distances[span] : 0;
        const uint8_t grey = (uint8_t)(40 + 215 * distance / (distance + 16));
        *color = (pwk_color){grey, grey, grey};
        return distance > 0;
    }
    if (view == PWK_SURFACE_REGIONS) {
        const uint32_t region = surface->regions ? surface->regions[span] : 0;
        *color = pwk_index_color(region);
        return region > 0;
    }
    *color = pwk_area_color(pwk_is_walkable(surface, span) ? surface->areas[span] : PWK_AREA_NOT_WALKABLE);
    return true;
}

void pwk_draw_surface(const pwk_surface *surface, pwk_surface_view view, const pwk_drawer *drawer)
{
    for (uint32_t span = 1; surface && drawer && span < surface->span_count; span++) {
        const pwk_grid_cell cell = pwk_span_cell(surface, span);
        pwk_color color;
        if (pwk_rectangle_holds(pwk_window_interior(&surface->window), cell.x, cell.z) &&
            choose_color(surface, view, span, &color)) {
            draw_cell(drawer, &surface->window, cell, pwk_span_height(surface, span), color);
        }
    }
}

static pwk_vec3 place_on_lattice(const pwk_window *window, int32_t x, double y, int32_t z)
{
    const double subdivision = window->context->params.subdivision;
    return place(window, x / subdivision, y, z / subdivision);
}

static pwk_vec3 place_corner(const pwk_surface *surface, const pwk_contour_corner *corner)
{
    return place_on_lattice(&surface->window, corner->at.x, pwk_span_height(surface, corner->span),
                            corner->at.z);
}

static pwk_line_kind kind_of_edge(uint32_t twin)
{
    return twin == PWK_EDGE_WALL ? PWK_LINE_WALL : PWK_LINE_INNER;
}

void pwk_draw_contours(const pwk_contours *contours, const pwk_drawer *drawer)
{
    for (uint32_t i = 0; contours && drawer && i < contours->corner_count; i++) {
        const pwk_contour_corner *corner = &contours->corners[i];
        if (corner->twin > i) {
            pwk_draw_line(drawer, place_corner(contours->surface, corner),
                          place_corner(contours->surface, &contours->corners[corner->next]),
                          kind_of_edge(corner->twin));
        }
    }
}

void pwk_draw_polygons(const pwk_polygons *polygons, const pwk_drawer *drawer)
{
    for (uint32_t corner = 0; polygons && drawer && corner < polygons->corners.count; corner++) {
        const pwk_surface *surface = polygons->contours->surface;
        const pwk_polygon_corner *edge = &polygons->corners.items[corner];
        const uint32_t first = polygons->first_corners.items[edge->polygon];
        const uint32_t next = pwk_next_corner(polygons, corner);
        const pwk_vec3 from = place_corner(surface, pwk_contour_corner_of(polygons, corner));
        const pwk_vec3 to = place_corner(surface, pwk_contour_corner_of(polygons, next));
        if (corner != first && next != first) {
            pwk_draw_triangle(drawer, place_corner(surface, pwk_contour_corner_of(polygons, first)), from, to,
                              pwk_area_color(surface->areas[pwk_contour_corner_of(polygons, first)->span]));
        }
        if (edge->twin > corner) {
            pwk_draw_line(drawer, from, to, kind_of_edge(edge->twin));
        }
    }
}

/* The i-th point of a polygon's triangles. */
static pwk_vec3 place_detail_point(const pwk_detail *detail, uint32_t polygon, uint32_t i)
{
    const pwk_window *window = &detail->polygons->contours->surface->window;
    const pwk_tile_polygon *record = &detail->records[polygon];
    const uint32_t corner_count = record[1].first_corner - record->first_corner;
    const uint32_t point_count = corner_count + record[1].first_detail_vertex - record->first_detail_vertex;
    const uint32_t in_fan = i % 3 ? i / 3 + i % 3 : 0;
    const uint32_t point = record[1].first_triangle_byte == record->first_triangle_byte
                               ? in_fan
                               : pwk_read_index(detail->triangles.items + record->first_triangle_byte,
                                                pwk_triangle_index_size(point_count), i);
    if (point < corner_count) {
        const pwk_contour_corner *corner =
            pwk_contour_corner_of(detail->polygons, record->first_corner + point);
        return place_on_lattice(window, corner->at.x, (double)detail->vertex_heights[corner->vertex],
                                corner->at.z);
    }
    const pwk_detail_vertex vertex =
        detail->vertices.items[record->first_detail_vertex + point - corner_count];
    return place_on_lattice(window, vertex.x, (double)vertex.y, vertex.z);
}

void pwk_draw_detail(const pwk_detail *detail, const pwk_drawer *drawer)
{
    for (uint32_t polygon = 0; detail && drawer && polygon < pwk_polygon_count(detail->polygons); polygon++) {
        const pwk_tile_polygon *record = &detail->records[polygon];
        const uint32_t corner_count = record[1].first_corner - record->first_corner;
        const uint32_t point_count =
            corner_count + record[1].first_detail_vertex - record->first_detail_vertex;
        const uint32_t stored = (record[1].first_triangle_byte - record->first_triangle_byte) /
                                pwk_triangle_index_size(point_count);
        for (uint32_t i = 0; i < (stored ? stored : 3 * (corner_count - 2)); i += 3) {
            const pwk_vec3 corners[3] = {place_detail_point(detail, polygon, i),
                                         place_detail_point(detail, polygon, i + 1),
                                         place_detail_point(detail, polygon, i + 2)};
            pwk_draw_triangle(drawer, corners[0], corners[1], corners[2], pwk_area_color(record->area));
            for (uint32_t k = 0; k < 3; k++) {
                pwk_draw_line(drawer, corners[k], corners[(k + 1) % 3], PWK_LINE_DETAIL);
            }
        }
    }
}
