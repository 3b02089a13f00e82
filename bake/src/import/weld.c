/* Makes faces that meet by position share their vertices: at corners, and at T-junctions. */
#include "bake/src/import/ground.h"

#include <float.h>

/* The least power of two that a file allows. */
#define SMALLEST_CELL 0x1p-19

/* ---- The grid ---- */

/* Lists the vertices of the walkable faces, once each. */
static pwk_status list_used_vertices(const pwk_ground *ground, pwk_indices *used)
{
    const pwk_face_set *input = ground->input;
    bool *listed;
    PWK_TRY(PWK_NEW_ZEROED(ground->scratch, listed, input->vertex_count));
    for (uint32_t index = 0; index < input->face_count; index++) {
        const pwk_import_face *face = &input->faces[index];
        for (uint32_t number = 0; face->area != PWK_AREA_NOT_WALKABLE && number <= face->hole_count;
             number++) {
            const pwk_outline *outline = pwk_outline_of(face, number);
            for (uint32_t i = 0; i < outline->corner_count; i++) {
                listed[outline->corners[i]] = true;
            }
        }
    }
    for (uint32_t vertex = 0; vertex < input->vertex_count; vertex++) {
        if (listed[vertex]) {
            PWK_TRY(PWK_PUSH(ground->scratch, *used, vertex));
        }
    }
    return PWK_OK;
}

static bool fits_in_tile(float low, float high, double cell_size)
{
    return (double)high / cell_size - floor((double)low / cell_size) <= PWK_MAX_TILE_SIZE;
}

static double largest_magnitude(pwk_vec3 point)
{
    return (double)PWK_MAX(fabsf(point.x), PWK_MAX(fabsf(point.y), fabsf(point.z)));
}

void pwk_choose_grid(pwk_ground *ground, pwk_bounds bounds, float weld_distance, float weld_height)
{
    double size = SMALLEST_CELL;
    while (!fits_in_tile(bounds.min.x, bounds.max.x, size) ||
           !fits_in_tile(bounds.min.z, bounds.max.z, size)) {
        size *= 2;
    }
    ground->cell_size = size;
    ground->grid_offset = (pwk_point){floor((double)bounds.min.x / size), floor((double)bounds.min.z / size)};

    /* How far a corner can stray from an edge when both are rounded: to floats, and then to the grid. */
    const double largest = PWK_MAX(largest_magnitude(bounds.min), largest_magnitude(bounds.max));
    const double rounding = 1.5 * (largest * (double)FLT_EPSILON + size * PWK_IMPORT_STEP);
    ground->weld_distance = PWK_MAX((double)weld_distance, rounding) / size;
    ground->weld_height = PWK_MAX((double)weld_height, rounding);
}

static float snap(float coordinate, double cell_size, double offset)
{
    return (float)(pwk_round(((double)coordinate / cell_size - offset) / PWK_IMPORT_STEP) * PWK_IMPORT_STEP);
}

pwk_vec3 pwk_on_grid(const pwk_ground *ground, pwk_vec3 point)
{
    return (pwk_vec3){snap(point.x, ground->cell_size, ground->grid_offset.x), point.y,
                      snap(point.z, ground->cell_size, ground->grid_offset.z)};
}

static pwk_vec3 on_grid(const pwk_ground *ground, uint32_t input_vertex)
{
    return pwk_on_grid(ground, ground->input->vertices[input_vertex]);
}

/* ---- Corners that meet corners ---- */

/* Keeps the order of vertices that tie. */
static pwk_status sort_along(const pwk_ground *ground, bool along_x, pwk_indices *vertices)
{
    uint64_t *keys;
    uint32_t *sorted;
    PWK_TRY(PWK_NEW(ground->scratch, keys, vertices->count));
    PWK_TRY(PWK_NEW(ground->scratch, sorted, vertices->count));
    for (uint32_t i = 0; i < vertices->count; i++) {
        const pwk_vec3 point = on_grid(ground, vertices->items[i]);
        keys[i] = pwk_key(pwk_rank_of_float(along_x ? point.x : point.z), i);
    }
    pwk_sort_keys(keys, vertices->count);
    for (uint32_t i = 0; i < vertices->count; i++) {
        sorted[i] = vertices->items[pwk_key_index(keys[i])];
    }
    *vertices = (pwk_indices){sorted, vertices->count, vertices->count};
    return PWK_OK;
}

/* A new vertex takes in those near it, but not their neighbours in turn, so that nothing drifts. */
static pwk_status add_vertex(pwk_ground *ground, pwk_box_tree *inputs, pwk_vec3 at)
{
    const uint32_t vertex = ground->vertices.count;
    const pwk_point point = pwk_plan_of(at);
    const double y = (double)at.y;
    const pwk_probe probe = {&point, 1, ground->weld_distance, y - ground->weld_height,
                             y + ground->weld_height};
    pwk_box_tree_search(inputs, &probe);
    for (uint32_t i = 0; i < inputs->found.count; i++) {
        const uint32_t near = inputs->found.items[i];
        if (ground->welded[near] == PWK_NONE &&
            pwk_distance(pwk_plan_of(on_grid(ground, near)), point) <= ground->weld_distance) {
            ground->welded[near] = vertex;
        }
    }
    PWK_TRY(PWK_PUSH(ground->arena, ground->vertices, at));
    return pwk_box_tree_add(&ground->vertex_tree, (pwk_bounds){at, at}, vertex);
}

static pwk_status merge_vertices(pwk_ground *ground, const pwk_indices *used)
{
    pwk_box_tree inputs = {.arena = ground->scratch};
    PWK_TRY(PWK_NEW(ground->arena, ground->welded, ground->input->vertex_count));
    for (uint32_t i = 0; i < used->count; i++) {
        const pwk_vec3 at = on_grid(ground, used->items[i]);
        PWK_TRY(pwk_box_tree_add(&inputs, (pwk_bounds){at, at}, used->items[i]));
        ground->welded[used->items[i]] = PWK_NONE;
    }
    PWK_TRY(pwk_box_tree_build(&inputs));
    ground->vertex_tree.arena = ground->arena;
    for (uint32_t i = 0; i < used->count; i++) {
        if (ground->welded[used->items[i]] == PWK_NONE) {
            PWK_TRY(add_vertex(ground, &inputs, on_grid(ground, used->items[i])));
        }
    }
    return pwk_box_tree_build(&ground->vertex_tree);
}

pwk_status pwk_weld_vertices(pwk_ground *ground, const pwk_import_config *config)
{
    pwk_indices used = {0};
    PWK_TRY(list_used_vertices(ground, &used));
    if (used.count == 0) {
        return PWK_FAIL(ground->error, PWK_ERROR_EMPTY, "there are no walkable faces to import");
    }
    pwk_bounds bounds = pwk_bounds_empty();
    for (uint32_t i = 0; i < used.count; i++) {
        pwk_bounds_add(&bounds, ground->input->vertices[used.items[i]]);
    }
    pwk_choose_grid(ground, bounds, config->weld_distance, config->weld_height);
    PWK_TRY(sort_along(ground, false, &used));
    PWK_TRY(sort_along(ground, true, &used));
    return merge_vertices(ground, &used);
}

/* ---- Corners that meet edges ---- */

/* Such a point is nearer to both ends than they are to each other, which makes splitting come to an end. */
static bool lies_on_edge(const pwk_ground *ground, pwk_vec3 point, pwk_vec3 from, pwk_vec3 to)
{
    const pwk_point at = pwk_plan_of(point);
    const pwk_point a = pwk_plan_of(from);
    const pwk_point b = pwk_plan_of(to);
    if (pwk_dot(pwk_point_minus(a, at), pwk_point_minus(b, at)) >= 0 ||
        fabs(pwk_turn(a, b, at)) > ground->weld_distance * pwk_distance(a, b)) {
        return false;
    }
    const double height = (double)from.y + ((double)to.y - (double)from.y) * pwk_nearest_fraction(at, a, b);
    return fabs((double)point.y - height) <= ground->weld_height;
}

/* Of the vertices on an edge, the one nearest to its middle; else PWK_NONE. The edge's direction does not
 * matter, so the faces on both sides are split alike. */
static uint32_t find_junction(pwk_ground *ground, uint32_t one_end, uint32_t other_end)
{
    const pwk_vec3 from = ground->vertices.items[PWK_MIN(one_end, other_end)];
    const pwk_vec3 to = ground->vertices.items[PWK_MAX(one_end, other_end)];
    const pwk_point ends[2] = {pwk_plan_of(from), pwk_plan_of(to)};
    const pwk_point middle = pwk_point_between(ends[0], ends[1], 0.5);
    const pwk_probe probe = {ends, 2, ground->weld_distance,
                             (double)PWK_MIN(from.y, to.y) - ground->weld_height,
                             (double)PWK_MAX(from.y, to.y) + ground->weld_height};
    pwk_box_tree_search(&ground->vertex_tree, &probe);
    uint32_t best = PWK_NONE;
    double least = HUGE_VAL;
    for (uint32_t i = 0; i < ground->vertex_tree.found.count; i++) {
        const uint32_t vertex = ground->vertex_tree.found.items[i];
        const double distance = pwk_distance_squared(pwk_ground_point(ground, vertex), middle);
        if (distance < least && lies_on_edge(ground, ground->vertices.items[vertex], from, to)) {
            best = vertex;
            least = distance;
        }
    }
    return best;
}

pwk_status pwk_trace_outline(pwk_ground *ground, const pwk_outline *outline, pwk_ground_edges *edges)
{
    pwk_indices ahead = {0}; /* The vertices still to visit; the last is next. */
    uint32_t at = ground->welded[outline->corners[0]];
    PWK_TRY(PWK_PUSH(ground->scratch, ahead, at));
    for (uint32_t corner = outline->corner_count - 1; corner > 0; corner--) {
        PWK_TRY(PWK_PUSH(ground->scratch, ahead, ground->welded[outline->corners[corner]]));
    }
    while (ahead.count > 0) {
        const uint32_t next = ahead.items[ahead.count - 1];
        const uint32_t junction = find_junction(ground, at, next);
        if (junction != PWK_NONE) {
            PWK_TRY(PWK_PUSH(ground->scratch, ahead, junction));
            continue;
        }
        if (next != at) {
            PWK_TRY(PWK_PUSH(ground->scratch, *edges, (pwk_ground_edge){at, next}));
        }
        at = next;
        ahead.count--;
    }
    return PWK_OK;
}
