/* Triangulates a face in one sweep along x (Hertel and Mehlhorn, "Fast triangulation of simple polygons",
 * 1983), which also finds any two edges that cross (Shamos and Hoey, "Geometric intersection problems",
 * 1976). Vertices are numbered in the order of the sweep, and any number of edges may meet at one.
 *
 * Looking along the sweep, the edges that it cuts are kept in order from right to left. The face lies
 * between the first and the second, the third and the fourth, and so on. Across each such gap runs a front:
 * a chain of vertices, behind which all is triangles. */
#include "bake/src/import/ground.h"

typedef enum hand {
    RIGHT,
    LEFT
} hand;

typedef struct front_node {
    uint32_t vertex;
    uint32_t beside[2]; /* By hand; PWK_NONE at the ends. */
} front_node;

typedef struct front {
    uint32_t ends[2]; /* By hand. */
    uint32_t newest;  /* The node farthest along, which any point of the gap can see. */
} front;

typedef struct sweeper {
    const pwk_ground *ground;
    uint32_t face;
    const pwk_ground_edges *edges;
    uint32_t next_edge; /* The first that the sweep has not reached. */
    uint32_t *cut;      /* The edges that it cuts. */
    uint32_t cut_count;
    front *fronts; /* For each edge that has a gap on its left. */
    PWK_ARRAY(front_node) nodes;
    pwk_indices *triangles;
} sweeper;

/* ---- Fronts ---- */

static pwk_status begin_front(sweeper *self, uint32_t vertex, front *begun)
{
    const uint32_t node = self->nodes.count;
    *begun = (front){{node, node}, node};
    return PWK_PUSH(self->ground->scratch, self->nodes, (front_node){vertex, {PWK_NONE, PWK_NONE}});
}

static void put_side_by_side(sweeper *self, uint32_t node, hand side, uint32_t neighbour)
{
    self->nodes.items[node].beside[side] = neighbour;
    if (neighbour != PWK_NONE) {
        self->nodes.items[neighbour].beside[!side] = node;
    }
}

/* Adds a vertex at one end of a front, and cuts off every triangle that this closes. */
static pwk_status extend_front(sweeper *self, front *chain, hand side, uint32_t vertex)
{
    const front_node *nodes = self->nodes.items;
    uint32_t end = chain->ends[side];
    for (; nodes[end].beside[!side] != PWK_NONE; end = nodes[end].beside[!side]) {
        const uint32_t outer = nodes[end].vertex;
        const uint32_t inner = nodes[nodes[end].beside[!side]].vertex;
        const uint32_t corners[3] = {vertex, side == LEFT ? outer : inner, side == LEFT ? inner : outer};
        if (pwk_ground_turn(self->ground, corners[0], corners[1], corners[2]) <= 0) {
            break;
        }
        for (uint32_t i = 0; i < 3; i++) {
            PWK_TRY(PWK_PUSH(self->ground->scratch, *self->triangles, corners[i]));
        }
    }
    front added;
    PWK_TRY(begin_front(self, vertex, &added));
    put_side_by_side(self, end, side, added.newest);
    chain->ends[side] = chain->newest = added.newest;
    return PWK_OK;
}

/* Parts a front at its newest vertex, which both halves keep. `right` is the whole at first. */
static pwk_status part_front(sweeper *self, front *right, front *left)
{
    const front_node newest = self->nodes.items[right->newest];
    PWK_TRY(begin_front(self, newest.vertex, left));
    if (newest.beside[LEFT] != PWK_NONE) {
        put_side_by_side(self, left->newest, LEFT, newest.beside[LEFT]);
        left->ends[LEFT] = right->ends[LEFT];
    }
    put_side_by_side(self, right->newest, LEFT, PWK_NONE);
    right->ends[LEFT] = right->newest;
    return PWK_OK;
}

/* For two fronts that have just been extended to the same vertex. */
static void join_fronts(sweeper *self, front *right, const front *left)
{
    put_side_by_side(self, right->newest, LEFT, self->nodes.items[left->newest].beside[LEFT]);
    right->ends[LEFT] = left->ends[LEFT];
}

/* ---- The edges that the sweep cuts ---- */

static uint32_t first_vertex(pwk_ground_edge edge)
{
    return PWK_MIN(edge.from, edge.to);
}

static uint32_t last_vertex(pwk_ground_edge edge)
{
    return PWK_MAX(edge.from, edge.to);
}

static pwk_ground_edge edge_at(const sweeper *self, uint32_t place)
{
    return self->edges->items[self->cut[place]];
}

/* Positive if the vertex lies to the left of the edge, looking along the sweep. */
static double side_of(const sweeper *self, pwk_ground_edge edge, uint32_t vertex)
{
    return pwk_ground_turn(self->ground, first_vertex(edge), last_vertex(edge), vertex);
}

/* The first place in a range whose edge does not pass to the right of the vertex. */
static uint32_t find_place(const sweeper *self, uint32_t first, uint32_t end, uint32_t vertex)
{
    while (first < end) {
        const uint32_t middle = first + (end - first) / 2;
        if (side_of(self, edge_at(self, middle), vertex) > 0) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    return first;
}

/* Moves the edges from the place `from` on, so that they begin at `to`. */
static void shift_edges(sweeper *self, uint32_t from, uint32_t to)
{
    if (from != to) {
        memmove(self->cut + to, self->cut + from, (self->cut_count - from) * sizeof *self->cut);
        self->cut_count = self->cut_count - from + to;
    }
}

/* Puts the edges that begin at a vertex in the places from `first` to `end`. Returns their new end. */
static uint32_t replace_edges(sweeper *self, uint32_t vertex, uint32_t first, uint32_t end)
{
    const pwk_ground_edge *edges = self->edges->items;
    uint32_t count = 0;
    while (self->next_edge + count < self->edges->count &&
           first_vertex(edges[self->next_edge + count]) == vertex) {
        count++;
    }
    shift_edges(self, end, first + count);
    for (end = first; end < first + count; end++) {
        const uint32_t place = find_place(self, first, end, last_vertex(edges[self->next_edge]));
        memmove(self->cut + place + 1, self->cut + place, (end - place) * sizeof *self->cut);
        self->cut[place] = self->next_edge++;
    }
    return end;
}

static bool parts_ends(const sweeper *self, pwk_ground_edge edge, pwk_ground_edge other)
{
    return side_of(self, edge, other.from) * side_of(self, edge, other.to) < 0;
}

/* The first two edges that cross are next to each other before the sweep gets there. */
static pwk_status check_neighbours(const sweeper *self, uint32_t place)
{
    if (place == 0 || place >= self->cut_count) {
        return PWK_OK;
    }
    const pwk_ground_edge right = edge_at(self, place - 1);
    const pwk_ground_edge left = edge_at(self, place);
    const bool cross = parts_ends(self, right, left) && parts_ends(self, left, right);
    return cross ? pwk_refuse_crossing(self->ground, self->face, left.from) : PWK_OK;
}

/* Lines that cross at a vertex, and holes out of place, show as edges with the face on their wrong side. */
static pwk_status check_new_edges(const sweeper *self, uint32_t first, uint32_t end)
{
    for (uint32_t place = first; place < end; place++) {
        const pwk_ground_edge edge = edge_at(self, place);
        if ((edge.from < edge.to) != (place % 2 == 0)) {
            return pwk_refuse_crossing(self->ground, self->face, edge.from);
        }
    }
    PWK_TRY(check_neighbours(self, first));
    return check_neighbours(self, end);
}

/* ---- Passing a vertex ---- */

/* Extends the fronts round the edges that end at a vertex, which lie from `first` to `end`. If the face
 * goes on to the left of them, `left` becomes the front there. */
static pwk_status reach_vertex(sweeper *self, uint32_t vertex, uint32_t first, uint32_t end, front *left)
{
    for (uint32_t place = first + first % 2; place < end; place += 2) {
        *left = self->fronts[self->cut[place]];
        PWK_TRY(extend_front(self, left, RIGHT, vertex));
    }
    if (first % 2 == 0) {
        return PWK_OK;
    }
    front *right = &self->fronts[self->cut[first - 1]];
    if (first == end) {
        PWK_TRY(part_front(self, right, left));
        PWK_TRY(extend_front(self, left, RIGHT, vertex));
    }
    return extend_front(self, right, LEFT, vertex);
}

/* Gives fronts to the gaps of the edges that begin at a vertex, which lie from `first` to `end`. */
static pwk_status leave_vertex(sweeper *self, uint32_t vertex, uint32_t first, uint32_t end,
                               const front *left)
{
    if (first == end && first % 2 == 1) {
        join_fronts(self, &self->fronts[self->cut[first - 1]], left);
    }
    for (uint32_t place = first + first % 2; place < end; place += 2) {
        front *gap = &self->fronts[self->cut[place]];
        if (place + 1 == end) {
            *gap = *left;
        } else {
            PWK_TRY(begin_front(self, vertex, gap));
        }
    }
    return PWK_OK;
}

static pwk_status pass_vertex(sweeper *self, uint32_t vertex)
{
    const uint32_t first = find_place(self, 0, self->cut_count, vertex);
    uint32_t end = first;
    for (; end < self->cut_count && side_of(self, edge_at(self, end), vertex) == 0; end++) {
        if (last_vertex(edge_at(self, end)) != vertex) {
            return pwk_refuse_crossing(self->ground, self->face, vertex);
        }
    }
    front left = {0};
    PWK_TRY(reach_vertex(self, vertex, first, end, &left));
    end = replace_edges(self, vertex, first, end);
    PWK_TRY(check_new_edges(self, first, end));
    return leave_vertex(self, vertex, first, end, &left);
}

/* In order, and once each. Refuses two that lie one above the other. */
static pwk_status list_vertices(const sweeper *self, pwk_keys *vertices)
{
    const pwk_ground *ground = self->ground;
    const uint32_t count = self->edges->count;
    PWK_TRY(PWK_NEW(ground->scratch, vertices->items, count));
    uint64_t *items = vertices->items;
    for (uint32_t i = 0; i < count; i++) {
        items[i] = self->edges->items[i].from;
    }
    pwk_sort_keys(items, count);
    for (uint32_t i = 0, previous = PWK_NONE; i < count; previous = (uint32_t)items[i++]) {
        const uint32_t vertex = (uint32_t)items[i];
        if (vertex == previous) {
            continue;
        }
        if (i > 0 && pwk_point_equals(pwk_ground_point(ground, previous), pwk_ground_point(ground, vertex))) {
            return pwk_refuse_crossing(ground, self->face, vertex);
        }
        items[vertices->count++] = vertex;
    }
    return PWK_OK;
}

pwk_status pwk_sweep_face(const pwk_ground *ground, uint32_t face, const pwk_ground_edges *edges,
                          pwk_indices *triangles)
{
    sweeper self = {.ground = ground, .face = face, .edges = edges, .triangles = triangles};
    pwk_keys vertices = {0};
    PWK_TRY(PWK_NEW(ground->scratch, self.cut, edges->count));
    PWK_TRY(PWK_NEW(ground->scratch, self.fronts, edges->count));
    PWK_TRY(PWK_NEW(ground->scratch, self.nodes.items, edges->count));
    self.nodes.capacity = edges->count;
    PWK_TRY(list_vertices(&self, &vertices));
    for (uint32_t i = 0; i < vertices.count; i++) {
        PWK_TRY(pass_vertex(&self, (uint32_t)vertices.items[i]));
    }
    return PWK_OK;
}
