/* Points in one polygon of the live mesh. */
#include "query/src/mesh.h"

/* Square cells. Of two sides in line, rounding can put a point outside the far one and inside the near one,
 * so sides that it is inside by less than this are candidates too. */
#define IN_LINE 1e-7

pwk_point pwk_nearest_in_polygon(const pwk_mesh *mesh, uint32_t polygon, pwk_point point)
{
    pwk_point nearest = point;
    double least = HUGE_VAL;
    bool is_outside = false;
    const uint32_t end = mesh->polygons.items[polygon].end_side;
    pwk_point a = pwk_side_from(mesh, end - 1);
    for (uint32_t side = mesh->polygons.items[polygon].first_side; side < end; side++) {
        const pwk_point b = pwk_side_from(mesh, side);
        const double turn = pwk_turn(a, b, point);
        if (turn < IN_LINE) {
            is_outside |= turn < 0;
            const pwk_point candidate = pwk_nearest_on_segment(point, a, b);
            const double distance = pwk_distance_squared(candidate, point);
            nearest = distance < least ? candidate : nearest;
            least = PWK_MIN(least, distance);
        }
        a = b;
    }
    return is_outside ? nearest : point;
}

static double height_in_plane(const pwk_mesh *mesh, const pwk_mesh_polygon *record, pwk_point point)
{
    const pwk_vec3 base = mesh->sides.items[record->first_side].start;
    const pwk_point slope = {(double)record->slope_x, (double)record->slope_z};
    return (double)base.y + pwk_dot(slope, pwk_point_minus(point, pwk_plan_of(base)));
}

void pwk_fit_plane(pwk_mesh *mesh, uint32_t polygon)
{
    pwk_mesh_polygon *record = &mesh->polygons.items[polygon];
    const pwk_face face = pwk_mesh_face(mesh, polygon);
    const pwk_mesh_side *sides = mesh->sides.items;
    pwk_point slope = {0, 0};
    /* Newell's method. */
    for (uint32_t side = record->first_side; side < record->end_side; side++) {
        const pwk_vec3 a = sides[side].start;
        const pwk_vec3 b = sides[sides[side].next].start;
        const double height = (double)a.y + (double)b.y - 2 * (double)record->bounds.min.y;
        slope = (pwk_point){slope.x + height * (double)(a.z - b.z), slope.z + height * (double)(b.x - a.x)};
    }
    record->slope_x = (float)(slope.x / (2 * pwk_face_area(&face)));
    record->slope_z = (float)(slope.z / (2 * pwk_face_area(&face)));
    record->is_plane = face.point_count == face.corner_count;
    for (uint32_t side = record->first_side; side < record->end_side; side++) {
        const double miss =
            height_in_plane(mesh, record, pwk_side_from(mesh, side)) - (double)sides[side].start.y;
        record->is_plane &= fabs(miss) <= mesh->cell_size * 1e-4;
    }
}

double pwk_ground_height(const pwk_mesh *mesh, uint32_t polygon, pwk_point point)
{
    const pwk_mesh_polygon *record = &mesh->polygons.items[polygon];
    if (record->is_plane) {
        return height_in_plane(mesh, record, point);
    }
    const pwk_face face = pwk_mesh_face(mesh, polygon);
    return pwk_face_height(&face, pwk_point_minus(point, mesh->tiles.items[record->tile].corner));
}

/* Drops the bits that would be rounded in the way to a vertex, up to 16,384 cells off. Rounding could bend a
 * line of vertices that the exact search sees edge on, and lead it round in circles. */
static double coarsened(double cells)
{
    return floor(cells * 0x1p39) * 0x1p-39;
}

pwk_spot pwk_moved_inward(const pwk_mesh *mesh, pwk_spot spot, double distance)
{
    const pwk_mesh_polygon *record = &mesh->polygons.items[spot.polygon];
    pwk_point sum = {0, 0};
    for (uint32_t side = record->first_side; side < record->end_side; side++) {
        sum = (pwk_point){sum.x + pwk_side_from(mesh, side).x, sum.z + pwk_side_from(mesh, side).z};
    }
    const double count = record->end_side - record->first_side;
    const pwk_point middle = {sum.x / count, sum.z / count};
    const double way = pwk_distance(spot.at, middle);
    const pwk_point at = pwk_point_between(spot.at, middle, way > 2 * distance ? distance / way : 0.5);
    spot.at = (pwk_point){coarsened(at.x), coarsened(at.z)};
    return spot;
}
