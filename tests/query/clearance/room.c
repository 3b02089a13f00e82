#include "tests/query/clearance/room.h"

enum {
    HALF_ACROSS = 400,
    ACROSS = 2 * HALF_ACROSS + 1,
    MOST_NODES = 400000
};

void make_wide(wide_agent *self, const pwk_mesh *mesh, pwk_query *query, const pwk_filter *filter,
               double clearance)
{
    *self =
        (wide_agent){query, filter ? *filter : pwk_filter_default(), .options = pwk_query_options_default()};
    const float baked_radius = pwk_mesh_get_info(mesh)->settings.agent.radius;
    self->filter = self->baked;
    self->filter.agent_radius = baked_radius + (float)clearance;
    self->options.filter = &self->filter;
    self->clearance = clearance;
    self->slack = 0.02 * self->filter.agent_radius + 1e-3;
}

double room_at(const wide_agent *self, pwk_location place)
{
    pwk_wall_hit hit;
    assert_ok(pwk_find_nearest_wall(self->query, place, (float)(self->clearance + LATTICE_PITCH),
                                    &self->baked, &hit));
    return hit.distance;
}

double room_along(const wide_agent *self, pwk_location from, pwk_vec3 to)
{
    const int steps = 1 + (int)fmin(8 * plan_distance(from.point, to) / self->clearance, 40);
    double least = HUGE_VAL;
    for (int step = 0; step <= steps; step++) {
        pwk_ray_hit hit;
        assert_ok(pwk_raycast(self->query, from, point_between(from.point, to, (double)step / steps),
                              &self->baked, &hit));
        assert_false(hit.blocked);
        least = fmin(least, room_at(self, hit.end));
    }
    return least;
}

uint32_t assert_keeps_clear(const wide_agent *self, const pwk_path *path)
{
    uint32_t first = 0;
    while (first < path->point_count && room_at(self, location_on(path, first)) < self->clearance - 1e-3) {
        first++;
    }
    for (uint32_t i = 0; i + 1 < path->point_count; i++) {
        assert_on_ground(self->query, location_on(path, i));
        if (path->waypoints[i].kind == PWK_WAYPOINT_LINK_START) {
            assert_int_equal(path->waypoints[i + 1].kind, PWK_WAYPOINT_LINK_END);
            continue;
        }
        const double room = room_along(self, location_on(path, i), path->points[i + 1]);
        pwk_ray_hit hit;
        assert_ok(pwk_raycast(self->query, location_on(path, i), path->points[i + 1], &self->filter, &hit));
        assert_that(i < first || (room >= self->clearance - self->slack && !hit.blocked),
                    "leg %u of %u has room %g of %g", i, path->point_count - 1, room, self->clearance);
    }
    assert_int_equal(path->waypoints[0].kind, PWK_WAYPOINT_START);
    assert_int_equal(path->waypoints[path->point_count - 1].kind, PWK_WAYPOINT_END);
    return first;
}

lattice flood_lattice(const wide_agent *self, pwk_location start, double room)
{
    uint32_t *storeys =
        calloc((size_t)ACROSS * ACROSS, sizeof *storeys); /* A bit for each that is visited. */
    lattice found = {malloc(MOST_NODES * sizeof *found.nodes), 1};
    assert_that(storeys && found.nodes, "out of memory");
    found.nodes[0] = start;
    for (uint32_t next = 0; next < found.count; next++) {
        const pwk_location from = found.nodes[next];
        for (int step = 0; step < 9; step++) {
            const long column = lround((from.point.x - start.point.x) / LATTICE_PITCH) + step % 3 - 1;
            const long row = lround((from.point.z - start.point.z) / LATTICE_PITCH) + step / 3 - 1;
            const pwk_vec3 to = {(float)(start.point.x + (double)column * LATTICE_PITCH), 0,
                                 (float)(start.point.z + (double)row * LATTICE_PITCH)};
            pwk_ray_hit hit;
            assert_ok(pwk_raycast(self->query, from, to, &self->baked, &hit));
            assert_true(labs(column) <= HALF_ACROSS && labs(row) <= HALF_ACROSS && found.count < MOST_NODES);
            uint32_t *visited = &storeys[(row + HALF_ACROSS) * ACROSS + column + HALF_ACROSS];
            const uint32_t storey = 1u << (lroundf(hit.end.point.y) & 31);
            if (!hit.blocked && !(*visited & storey)) {
                *visited |= storey;
                found.nodes[found.count] = hit.end;
                found.count += room_at(self, hit.end) >= room;
            }
        }
    }
    free(storeys);
    return found;
}
