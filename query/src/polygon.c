/* Points in one polygon of the live mesh. */
#include "query/src/mesh.h"

pwk_point pwk_nearest_in_polygon(const pwk_mesh *mesh, uint32_t polygon, pwk_point point)
{
    pwk_point nearest = point;
    double least = INFINITY;
    const uint32_t end = mesh->polygons[polygon].end_side;
    pwk_point a = pwk_side_from(mesh, end - 1);
    for (uint32_t side = mesh->polygons[polygon].first_side; side < end; side++) {
        const pwk_point b = pwk_side_from(mesh, side);
        if (pwk_turn(a, b, point) < 0) {
            const pwk_point candidate = pwk_nearest_on_segment(point, a, b);
            const double distance = pwk_distance_squared(candidate, point);
            nearest = distance < least ? candidate : nearest;
            least = PWK_MIN(least, distance);
        }
        a = b;
    }
    return nearest;
}

double pwk_ground_height(const pwk_mesh *mesh, uint32_t polygon, pwk_point point)
{
    const pwk_mesh_polygon *record = &mesh->polygons[polygon];
    if (record->bounds.min.y == record->bounds.max.y) {
        return (double)record->bounds.min.y;
    }
    const pwk_face face = pwk_mesh_face(mesh, polygon);
    return pwk_face_height(&face, pwk_point_minus(point, mesh->tiles[record->tile].corner));
}

pwk_spot pwk_moved_inward(const pwk_mesh *mesh, pwk_spot spot, double distance)
{
    const pwk_mesh_polygon *record = &mesh->polygons[spot.polygon];
    pwk_point sum = {0, 0};
    for (uint32_t side = record->first_side; side < record->end_side; side++) {
        sum = (pwk_point){sum.x + pwk_side_from(mesh, side).x, sum.z + pwk_side_from(mesh, side).z};
    }
    const double count = record->end_side - record->first_side;
    const pwk_point middle = {sum.x / count, sum.z / count};
    const double way = pwk_distance(spot.at, middle);
    spot.at = pwk_point_between(spot.at, middle, way > 2 * distance ? distance / way : 0.5);
    return spot;
}
