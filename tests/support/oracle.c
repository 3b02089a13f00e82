#include "tests/support/oracle.h"

/* World units by which a line may miss a portal, as floats are rounded. */
#define GRAZE 1e-5

static void *zeroed(size_t count, size_t size)
{
    void *memory = calloc(count + 1, size);
    assert_that(memory, "out of memory");
    return memory;
}

static double nearest_share(pwk_vec3 point, pwk_vec3 a, pwk_vec3 b)
{
    const double x = (double)b.x - a.x;
    const double z = (double)b.z - a.z;
    const double along = ((double)point.x - a.x) * x + ((double)point.z - a.z) * z;
    return along <= 0 ? 0 : along >= x * x + z * z ? 1 : along / (x * x + z * z);
}

double distance_to_segment(pwk_vec3 point, pwk_vec3 a, pwk_vec3 b)
{
    const double share = nearest_share(point, a, b);
    const double x = a.x + ((double)b.x - a.x) * share - point.x;
    const double z = a.z + ((double)b.z - a.z) * share - point.z;
    return sqrt(x * x + z * z);
}

pwk_vec3 nearest_in_polygon(const oracle_polygon *polygon, pwk_vec3 point)
{
    pwk_vec3 nearest = polygon->corners[0];
    bool is_inside = true;
    for (uint32_t i = 0; i < polygon->info.corner_count; i++) {
        const pwk_vec3 a = polygon->corners[i];
        const pwk_vec3 b = polygon->corners[(i + 1) % polygon->info.corner_count];
        const pwk_vec3 candidate = point_between(a, b, nearest_share(point, a, b));
        nearest = plan_distance(candidate, point) < plan_distance(nearest, point) ? candidate : nearest;
        is_inside &= plan_turn(a, b, point) >= 0;
    }
    return is_inside ? point : nearest;
}

double snap_gap(const pwk_mesh *mesh, pwk_vec3 a, pwk_vec3 b)
{
    const double free_rise = pwk_mesh_get_info(mesh)->settings.agent.height / 2;
    return hypot(plan_distance(a, b), fmax(fabs((double)a.y - b.y) - free_rise, 0));
}

double oracle_gap(const oracle *self, const oracle_polygon *polygon, pwk_vec3 point)
{
    pwk_vec3 nearest = nearest_in_polygon(polygon, point);
    assert_ok(pwk_find_height(self->source->query, polygon->id, nearest, &nearest.y));
    return snap_gap(self->source->mesh, nearest, point);
}

static bool comes_within(const pwk_portal *portal, pwk_vec3 from, pwk_vec3 to, double reach)
{
    return (plan_turn(from, to, portal->a) * plan_turn(from, to, portal->b) < 0 &&
            plan_turn(portal->a, portal->b, from) * plan_turn(portal->a, portal->b, to) < 0) ||
           distance_to_segment(portal->a, from, to) <= reach ||
           distance_to_segment(portal->b, from, to) <= reach ||
           distance_to_segment(from, portal->a, portal->b) <= reach ||
           distance_to_segment(to, portal->a, portal->b) <= reach;
}

static void spread_on(oracle *self, pwk_location from, pwk_vec3 to, double reach)
{
    uint32_t count = 1;
    self->queue[0] = self->by_id[from.polygon.value];
    self->queue[0]->visit = self->visit;
    while (count > 0) {
        const oracle_polygon *polygon = self->queue[--count];
        for (uint32_t i = 0; i < polygon->info.portal_count; i++) {
            oracle_polygon *next = self->by_id[polygon->portals[i].to.value];
            if (next->is_allowed && next->visit != self->visit &&
                comes_within(&polygon->portals[i], from.point, to, reach)) {
                next->visit = self->visit;
                self->queue[count++] = next;
            }
        }
    }
}

void oracle_spread(oracle *self, pwk_location from, pwk_vec3 to, double reach)
{
    self->visit++;
    spread_on(self, from, to, reach);
}

bool oracle_has_visited(const oracle *self, pwk_polygon_id polygon)
{
    return self->by_id[polygon.value]->visit == self->visit;
}

bool oracle_can_walk(oracle *self, pwk_location from, pwk_vec3 to)
{
    oracle_spread(self, from, to, GRAZE);
    for (uint32_t i = 0; i < self->polygon_count; i++) {
        if (self->polygons[i].visit == self->visit &&
            plan_distance(nearest_in_polygon(&self->polygons[i], to), to) <= GRAZE) {
            return true;
        }
    }
    return false;
}

static bool sees(oracle *self, pwk_location from, pwk_location to)
{
    oracle_spread(self, from, to.point, GRAZE);
    return oracle_has_visited(self, to.polygon);
}

void oracle_flood(oracle *self, pwk_polygon_id start)
{
    oracle_spread(self, (pwk_location){.polygon = start}, (pwk_vec3){0}, INFINITY);
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (uint32_t i = 1; i < self->node_count; i++) {
            const pwk_location exit = self->nodes[self->nodes[i].exit].place;
            if (self->nodes[i].exit && oracle_has_visited(self, self->nodes[i].place.polygon) &&
                !oracle_has_visited(self, exit.polygon)) {
                spread_on(self, exit, exit.point, INFINITY);
                has_grown = true;
            }
        }
    }
}

static void add_vertex(oracle *self, pwk_location place)
{
    for (uint32_t i = 1; i < self->node_count; i++) {
        const pwk_location known = self->nodes[i].place;
        if (known.point.x == place.point.x && known.point.z == place.point.z && sees(self, known, place)) {
            return;
        }
    }
    self->nodes[self->node_count++] = (oracle_node){.place = place};
}

static void add_portal_nodes(oracle *self, const oracle_polygon *polygon, const pwk_portal *portal)
{
    if (!polygon->is_allowed || !self->by_id[portal->to.value]->is_allowed ||
        portal->to.value < polygon->id.value) {
        return;
    }
    if (self->samples == 0) {
        add_vertex(self, (pwk_location){portal->a, polygon->id});
        add_vertex(self, (pwk_location){portal->b, polygon->id});
    }
    for (uint32_t i = 0; i < self->samples; i++) {
        const pwk_vec3 point = point_between(portal->a, portal->b, i / (self->samples - 1.0));
        self->nodes[self->node_count++] = (oracle_node){.place = {point, polygon->id}, .beyond = portal->to};
    }
}

static void add_link_nodes(oracle *self)
{
    const world *source = self->source;
    for (pwk_link_id id = {0}; (id = pwk_mesh_next_link(source->mesh, id)).value;) {
        pwk_link_info info;
        assert_ok(pwk_mesh_get_link(source->mesh, id, &info));
        if (info.enabled && (source->filter.areas >> info.link.area & 1) &&
            is_allowed(source, info.start_polygon) && is_allowed(source, info.end_polygon)) {
            const double cost = (double)info.link.cost * source->filter.costs[info.link.area];
            const uint32_t first = self->node_count;
            self->nodes[self->node_count++] = (oracle_node){
                .place = {info.link.start, info.start_polygon}, .exit = first + 1, .link_cost = cost};
            self->nodes[self->node_count++] = (oracle_node){.place = {info.link.end, info.end_polygon},
                                                            .exit = info.link.two_way ? first : 0,
                                                            .link_cost = cost};
        }
    }
}

static void copy_polygon(const world *source, pwk_polygon_id id, oracle_polygon *copy)
{
    *copy = (oracle_polygon){.id = id, .is_allowed = is_allowed(source, id)};
    assert_ok(pwk_mesh_get_polygon(source->mesh, id, &copy->info));
    assert_true(copy->info.corner_count <= COUNT_OF(copy->corners));
    copy->portals = zeroed(copy->info.portal_count, sizeof *copy->portals);
    for (uint32_t i = 0; i < copy->info.corner_count; i++) {
        assert_ok(pwk_mesh_get_corner(source->mesh, id, i, &copy->corners[i]));
    }
    for (uint32_t i = 0; i < copy->info.portal_count; i++) {
        assert_ok(pwk_mesh_get_portal(source->mesh, id, i, &copy->portals[i]));
    }
}

oracle oracle_create(const world *source, uint32_t samples)
{
    const pwk_mesh_info *info = pwk_mesh_get_info(source->mesh);
    oracle self = {.source = source, .node_count = 1, .samples = samples};
    self.polygons = zeroed(info->polygon_count, sizeof *self.polygons);
    self.by_id = zeroed(info->stored_polygon_count, sizeof(oracle_polygon *));
    self.queue = zeroed(info->polygon_count, sizeof(oracle_polygon *));
    size_t portal_count = 0;
    for (pwk_polygon_id id = {0}; (id = pwk_mesh_next_polygon(source->mesh, id)).value;) {
        assert_true(id.value <= info->stored_polygon_count);
        self.by_id[id.value] = &self.polygons[self.polygon_count++];
        copy_polygon(source, id, self.by_id[id.value]);
        portal_count += self.by_id[id.value]->info.portal_count;
    }
    self.nodes = zeroed(portal_count * (samples + 1) + 2 * info->link_count, sizeof *self.nodes);
    for (uint32_t i = 0; i < self.polygon_count; i++) {
        for (uint32_t portal = 0; portal < self.polygons[i].info.portal_count; portal++) {
            add_portal_nodes(&self, &self.polygons[i], &self.polygons[i].portals[portal]);
        }
    }
    add_link_nodes(&self);
    return self;
}

void oracle_destroy(oracle *self)
{
    for (uint32_t i = 0; i < self->polygon_count; i++) {
        free(self->polygons[i].portals);
    }
    free(self->polygons);
    free(self->by_id);
    free(self->queue);
    free(self->nodes);
}

static void walk_in(const oracle *self, pwk_polygon_id polygon, const oracle_node *from, oracle_node *to)
{
    if (polygon.value && (polygon.value == to->place.polygon.value || polygon.value == to->beyond.value)) {
        const double weight = self->source->filter.costs[self->by_id[polygon.value]->info.area];
        to->cost = fmin(to->cost, from->cost + weight * plan_distance(from->place.point, to->place.point));
    }
}

static void relax(oracle *self, const oracle_node *from, oracle_node *to)
{
    if (self->samples > 0) {
        walk_in(self, from->place.polygon, from, to);
        walk_in(self, from->beyond, from, to);
        return;
    }
    const double weight = self->source->filter.costs[PWK_AREA_WALKABLE];
    const double cost = from->cost + weight * plan_distance(from->place.point, to->place.point);
    if (cost < to->cost && sees(self, from->place, to->place)) {
        to->cost = cost;
    }
}

void oracle_start_at(oracle *self, pwk_location start)
{
    self->nodes[0].place = start;
    for (uint32_t i = 0; i < self->node_count; i++) {
        self->nodes[i].cost = i ? INFINITY : 0;
        self->nodes[i].is_done = false;
    }
    for (oracle_node *here = self->nodes; here && isfinite(here->cost);) {
        oracle_node *next = NULL;
        here->is_done = true;
        if (here->exit) {
            self->nodes[here->exit].cost = fmin(self->nodes[here->exit].cost, here->cost + here->link_cost);
        }
        for (oracle_node *other = self->nodes; other < self->nodes + self->node_count; other++) {
            if (!other->is_done) {
                relax(self, here, other);
                next = !next || other->cost < next->cost ? other : next;
            }
        }
        here = next;
    }
}

double oracle_cost(oracle *self, pwk_location goal)
{
    oracle_node end = {.place = goal, .cost = INFINITY};
    for (uint32_t i = 0; i < self->node_count; i++) {
        relax(self, &self->nodes[i], &end);
    }
    return end.cost;
}
