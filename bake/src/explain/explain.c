/* Asks the questions in their order: is there geometry, does the mesh agree, do the polygons exist before
 * islands are removed, and if not, what became of the voxels. */
#include "bake/src/config.h"
#include "bake/src/explain/hurdles.h"
#include "bake/src/explain/probes.h"

#include <stdio.h>

/* The most treads that a second look with finer cells may be expected to take. */
#define MOST_FINER_TREADS 8e6

typedef struct question {
    pwk_inquiry inquiry;
    uint32_t triangles[2];
    pwk_treads treads;
} question;

static const char *subject_of(const question *self, uint32_t end)
{
    return !self->inquiry.is_way ? NULL : end == 0 ? "start" : "goal";
}

/* Small and unseeded islands are often the mere result of a way that is shut. */
static pwk_status try_with_all_islands(const pwk_inquiry *inquiry, pwk_outcome *outcome)
{
    pwk_bake_config config = inquiry->config;
    const bool removes_islands = config.min_island_area > 0 || config.seed_count > 0;
    config.min_island_area = 0;
    config.seed_count = 0;
    return removes_islands ? pwk_try_config(inquiry, &config, outcome, inquiry->error) : PWK_OK;
}

static pwk_finding blame_island(const pwk_inquiry *inquiry, uint32_t end, double area)
{
    const bool is_small = area < (double)inquiry->config.min_island_area || inquiry->config.seed_count == 0;
    return (pwk_finding){.cause = is_small ? PWK_CAUSE_SMALL_ISLAND : PWK_CAUSE_UNSEEDED,
                         .at = inquiry->points[end],
                         .measured = area};
}

static bool is_divide(const pwk_finding *finding)
{
    return finding->cause == PWK_CAUSE_WALL || finding->cause == PWK_CAUSE_GAP;
}

/* Whether an agent without a radius gets through. A bake that is refused counts as no. */
static pwk_status try_without_radius(const pwk_inquiry *inquiry, bool *is_joined)
{
    pwk_bake_config config = inquiry->config;
    config.agent.radius = 0;
    config.min_island_area = 0;
    config.seed_count = 0;
    return pwk_try_remedy(inquiry, &config, is_joined);
}

static pwk_status examine_anew(pwk_inquiry *inquiry, uint32_t first_end, pwk_finding *finding)
{
    PWK_TRY(pwk_plan_create_trusted(inquiry->level, &inquiry->config, &inquiry->plan, inquiry->error));
    pwk_treads treads;
    pwk_status status = pwk_treads_create(inquiry, &treads);
    status = status == PWK_OK ? pwk_examine_way(&treads, first_end, finding) : status;
    pwk_treads_free(&treads);
    pwk_plan_destroy(inquiry->plan);
    return status;
}

/* The voxels of its two jambs may fill a narrow door, above all a slanted one. So before a wall is said to
 * have no opening, it gets a second look with the cells that a slimmer agent would have. */
static pwk_status look_closer(const question *self, uint32_t first_end, pwk_finding *finding)
{
    const pwk_mesh_settings *settings = &self->inquiry.plan->rules.settings;
    pwk_inquiry closer = self->inquiry;
    closer.config = pwk_config_of_profile(&closer.config, closer.profile);
    closer.profile = 0;
    closer.config.cell_size = PWK_MAX(settings->agent.height / 20, settings->cell_size / 4);
    const double ratio = (double)(settings->cell_size / closer.config.cell_size);
    const bool is_worthwhile = ratio > 1.2 && self->treads.count * ratio * ratio <= MOST_FINER_TREADS &&
                               pwk_bake_config_validate(&closer.config, NULL) == PWK_OK;
    bool has_opening = false;
    PWK_TRY(is_worthwhile ? try_without_radius(&closer, &has_opening) : PWK_OK);
    pwk_finding found = *finding;
    PWK_TRY(has_opening ? examine_anew(&closer, first_end, &found) : PWK_OK);
    *finding = is_divide(&found) ? *finding : found;
    return PWK_OK;
}

static pwk_status explain_failure(question *self, pwk_outcome outcome, pwk_explanation *explanation)
{
    const pwk_inquiry *inquiry = &self->inquiry;
    pwk_outcome open = outcome;
    PWK_TRY(try_with_all_islands(inquiry, &open));
    const bool has_ends = outcome.has_ground[0] && outcome.has_ground[1];
    if (open.is_joined && !has_ends) {
        const uint32_t end = outcome.has_ground[0];
        const pwk_finding finding = blame_island(inquiry, end, open.island_areas[end]);
        return pwk_advise(inquiry, &finding, subject_of(self, end), explanation);
    }
    pwk_finding finding;
    PWK_TRY(pwk_treads_create(inquiry, &self->treads));
    if (open.has_ground[0] && open.has_ground[1]) {
        const uint32_t smaller = open.island_areas[1] < open.island_areas[0];
        PWK_TRY(pwk_examine_way(&self->treads, smaller, &finding));
        PWK_TRY(is_divide(&finding) ? look_closer(self, smaller, &finding) : PWK_OK);
        return pwk_advise(inquiry, &finding, NULL, explanation);
    }
    const uint32_t end = open.has_ground[0];
    if (pwk_is_ground(inquiry->plan, self->triangles[end])) {
        PWK_TRY(pwk_examine_spot(&self->treads, inquiry->points[end], &finding));
    } else {
        finding = pwk_judge_triangle(inquiry->plan, self->triangles[end], inquiry->points[end]);
    }
    return pwk_advise(inquiry, &finding, subject_of(self, end), explanation);
}

static pwk_status answer(question *self, pwk_explanation *explanation)
{
    pwk_inquiry *inquiry = &self->inquiry;
    const pwk_bake_config single = pwk_config_of_profile(&inquiry->config, inquiry->profile);
    PWK_TRY(pwk_arena_create(&single.allocator, &inquiry->arena));
    PWK_TRY(pwk_plan_create_trusted(inquiry->level, &single, &inquiry->plan, inquiry->error));
    for (uint32_t end = 0; end < 2; end++) {
        self->triangles[end] = pwk_find_surface(inquiry->plan, inquiry->points[end], &inquiry->points[end]);
        if (self->triangles[end] == PWK_NONE) {
            const pwk_finding finding = {.cause = PWK_CAUSE_NO_GEOMETRY, .at = inquiry->points[end]};
            return pwk_advise(inquiry, &finding, subject_of(self, end), explanation);
        }
    }
    pwk_outcome outcome;
    PWK_TRY(pwk_try_config(inquiry, &inquiry->config, &outcome, inquiry->error));
    inquiry->loose_count = outcome.loose_count;
    if (!outcome.is_joined) {
        return explain_failure(self, outcome, explanation);
    }
    explanation->at = inquiry->points[1];
    (void)snprintf(explanation->finding, sizeof explanation->finding, "%s",
                   self->inquiry.is_way ? "there is a way" : "the ground here is walkable");
    return PWK_OK;
}

static pwk_status find_profile(const pwk_bake_config *config, const char *name, uint32_t *profile,
                               pwk_error *error)
{
    for (*profile = 0; *profile < pwk_config_profile_count(config); ++*profile) {
        if (!name || strcmp(name, config->profile_count ? config->profiles[*profile].name
                                                        : PWK_DEFAULT_PROFILE) == 0) {
            return PWK_OK;
        }
    }
    return PWK_FAIL(error, PWK_ERROR_ARGUMENT, "the config has no profile named \"%.64s\"", name);
}

static pwk_status check_question(pwk_inquiry *inquiry, const char *profile)
{
    pwk_error *error = inquiry->error;
    PWK_TRY(pwk_bake_config_validate(&inquiry->config, error));
    if (inquiry->config.shard.count > 0 || inquiry->config.region) {
        return PWK_FAIL(error, PWK_ERROR_ARGUMENT,
                        "explaining needs the whole level, without a shard or a region");
    }
    if (!pwk_vec3_is_finite(inquiry->points[0]) || !pwk_vec3_is_finite(inquiry->points[1])) {
        return PWK_FAIL(error, PWK_ERROR_POINT, "a point to explain is not finite");
    }
    PWK_TRY(find_profile(&inquiry->config, profile, &inquiry->profile, error));
    return pwk_check_level(inquiry->level, error);
}

static pwk_status explain(question self, const pwk_bake_config *config, const char *profile,
                          pwk_explanation *explanation)
{
    pwk_error *error = self.inquiry.error;
    if (!explanation) {
        return PWK_FAIL(error, PWK_ERROR_ARGUMENT, "explanation is NULL");
    }
    *explanation = (pwk_explanation){0};
    self.inquiry.config = config ? *config : pwk_bake_config_default();
    PWK_TRY(check_question(&self.inquiry, profile));
    const pwk_status status = answer(&self, explanation);
    pwk_treads_free(&self.treads);
    pwk_plan_destroy(self.inquiry.plan);
    pwk_arena_destroy(self.inquiry.arena);
    return status == PWK_ERROR_MEMORY ? PWK_FAIL_MEMORY(error) : status;
}

pwk_status pwk_explain_spot(const pwk_level *level, const pwk_bake_config *config, const char *profile,
                            pwk_vec3 point, pwk_explanation *explanation, pwk_error *error)
{
    const question self = {.inquiry = {.level = level, .points = {point, point}, .error = error}};
    return explain(self, config, profile, explanation);
}

pwk_status pwk_explain_way(const pwk_level *level, const pwk_bake_config *config, const char *profile,
                           pwk_vec3 from, pwk_vec3 to, pwk_explanation *explanation, pwk_error *error)
{
    const question self = {.inquiry = {.level = level, .is_way = true, .points = {from, to}, .error = error}};
    return explain(self, config, profile, explanation);
}
