/* Checks a level and puts it on the grid. */
#include "bake/src/plan.h"

#include "bake/src/size_limits.h"
#include "common/src/description.h"
#include "common/src/settings.h"
#include "common/src/simd.h"

#define OFF_GRID INT32_MIN

static pwk_status check_indices(const pwk_level *level, pwk_error *error)
{
    for (size_t i = 0; i < 3 * (size_t)level->triangle_count; i++) {
        if (level->indices[i] >= level->vertex_count) {
            return PWK_FAIL(error, PWK_ERROR_ARGUMENT, "triangle %zu uses vertex %u, but there are only %u",
                            i / 3, level->indices[i], level->vertex_count);
        }
    }
    return PWK_OK;
}

static pwk_status check_level(const pwk_level *level, pwk_error *error)
{
    if (!level || (level->vertex_count && !level->vertices) || (level->triangle_count && !level->indices)) {
        return PWK_FAIL(error, PWK_ERROR_ARGUMENT, "the level, its vertices or its indices are NULL");
    }
    for (uint32_t triangle = 0; level->areas && triangle < level->triangle_count; triangle++) {
        if (level->areas[triangle] >= PWK_AREA_COUNT) {
            return PWK_FAIL(error, PWK_ERROR_ARGUMENT, "triangle %u has area %u; it must be below %d",
                            triangle, level->areas[triangle], PWK_AREA_COUNT);
        }
    }
    PWK_TRY(check_indices(level, error));
    return level->frame ? pwk_check_frame(level->frame, error) : PWK_OK;
}

static bool uses_vertex_off_grid(const pwk_plan *plan)
{
    for (size_t i = 0; i < 3 * (size_t)plan->level.triangle_count; i++) {
        if (plan->vertices[plan->level.indices[i]].x == OFF_GRID) {
            return true;
        }
    }
    return false;
}

static pwk_status snap_vertices(pwk_plan *plan, pwk_error *error)
{
    const double to_subcells = PWK_SUBCELLS / (double)plan->rules.settings.cell_size;
    const double to_height_units = 1 / plan->rules.height_unit;
    const double reach = (double)PWK_GRID_LIMIT * PWK_SUBCELLS - 1;
    bool any_off_grid = false;
    for (uint32_t i = 0; i < plan->level.vertex_count; i++) {
        const pwk_vec3 vertex = plan->level.vertices[i];
        const double x = (double)vertex.x * to_subcells;
        const double y = (double)vertex.y * to_height_units;
        const double z = (double)vertex.z * to_subcells;
        if (fabs(x) <= reach && fabs(y) <= PWK_HEIGHT_LIMIT && fabs(z) <= reach) {
            plan->vertices[i] = (pwk_grid_vertex){pwk_round(x), pwk_round(y), pwk_round(z)};
        } else if (pwk_vec3_is_finite(vertex)) {
            plan->vertices[i] = (pwk_grid_vertex){.x = OFF_GRID};
            any_off_grid = true;
        } else {
            return PWK_FAIL(error, PWK_ERROR_ARGUMENT, "vertex %u is not a finite number", i);
        }
    }
    return any_off_grid && uses_vertex_off_grid(plan) ? pwk_refuse_extent(plan, error) : PWK_OK;
}

static pwk_status fill_plan(pwk_arena *arena, const pwk_level *level, const pwk_bake_config *config,
                            pwk_plan **made, pwk_error *error)
{
    pwk_plan *plan;
    PWK_TRY(PWK_NEW(arena, plan, 1));
    *plan = (pwk_plan){.arena = arena,
                       .level = *level,
                       .frame = level->frame ? *level->frame : pwk_frame_default(),
                       .config = *config,
                       .rules = pwk_rules_from_config(config),
                       .use_avx2 = config->use_simd && pwk_has_avx2()};
    plan->fingerprint =
        pwk_fingerprint(&(pwk_description){.settings = plan->rules.settings, .frame = plan->frame});
    PWK_TRY(PWK_NEW(arena, plan->vertices, level->vertex_count));
    PWK_TRY(snap_vertices(plan, error));
    PWK_TRY(pwk_filter_slopes(plan, error));
    PWK_TRY(pwk_sort_into_tiles(plan));
    *made = plan;
    return PWK_OK;
}

pwk_status pwk_plan_create(const pwk_level *level, const pwk_bake_config *config, pwk_plan **plan,
                           pwk_error *error)
{
    if (!plan) {
        return PWK_FAIL(error, PWK_ERROR_ARGUMENT, "plan is NULL");
    }
    *plan = NULL;
    const pwk_bake_config chosen = config ? *config : pwk_bake_config_default();
    PWK_TRY(pwk_bake_config_validate(&chosen, error));
    PWK_TRY(check_level(level, error));

    pwk_arena *arena = NULL;
    pwk_status status = pwk_arena_create(&chosen.allocator, &arena);
    status = status == PWK_OK ? fill_plan(arena, level, &chosen, plan, error) : status;
    if (status != PWK_OK) {
        pwk_arena_destroy(arena);
    }
    return status == PWK_ERROR_MEMORY ? PWK_FAIL_MEMORY(error) : status;
}

void pwk_plan_destroy(pwk_plan *plan)
{
    if (plan) {
        pwk_arena_destroy(plan->arena);
    }
}

uint32_t pwk_plan_tile_count(const pwk_plan *plan)
{
    return plan ? plan->tile_count : 0;
}
