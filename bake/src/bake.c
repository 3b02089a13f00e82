/* A bake from start to finish: sift the level, plan, make the tiles, and assemble the file. */
#include "bake/src/assemble.h"
#include "bake/src/config.h"
#include "bake/src/driver.h"
#include "bake/src/edit/cache.h"
#include "bake/src/hashing.h"
#include "bake/src/sieve.h"

typedef struct job {
    pwk_bake_config config;
    const pwk_level *level;
    const pwk_sifted *sifted; /* NULL if `level` is all of it. */
    pwk_arena *arena;
    pwk_families families;
    pwk_driver *driver;
    pwk_error *error;
} job;

static const char *profile_name(const job *self, uint32_t profile)
{
    return self->config.profile_count > 0 ? self->config.profiles[profile].name : NULL;
}

/* A family's plan would blur which stage failed this profile, so it gets one of its own. */
static pwk_status explain_empty(const job *self, uint32_t profile)
{
    const pwk_bake_config single = pwk_config_of_profile(&self->config, profile);
    pwk_plan *plan;
    PWK_TRY(pwk_plan_create_trusted(self->level, &single, &plan, self->error));
    const pwk_status status = pwk_explain_empty(plan, self->error);
    pwk_plan_destroy(plan);
    return pwk_blame_profile(profile_name(self, profile), status, self->error);
}

static pwk_status cache_voxels(const job *self, const pwk_family *family, const pwk_member *member,
                               pwk_blob *section)
{
    pwk_plan plan = member->plan;
    if (plan.config.agent.max_slope < family->plan->config.agent.max_slope) {
        PWK_TRY(pwk_filter_slopes(&plan, self->error));
    }
    return pwk_build_cache_from_plan(&plan, self->arena, section, self->error);
}

static pwk_status gather_mesh(const job *self, const pwk_family *family, const pwk_member *member,
                              pwk_mesh_parts *mesh)
{
    *mesh = (pwk_mesh_parts){.description = pwk_describe_plan(&member->plan),
                             .tiles = member->tiles,
                             .tile_count = member->plan.tile_count};
    mesh->description.profile = profile_name(self, member->profile);
    return self->config.keep_voxels ? cache_voxels(self, family, member, &mesh->voxels) : PWK_OK;
}

static pwk_stored_shard describe_shard(const job *self, pwk_rectangle region)
{
    const pwk_bake_config *config = &self->config;
    return (pwk_stored_shard){.index = config->shard.index,
                              .count = config->shard.count,
                              .level_hash = self->sifted->hash,
                              .volumes_hash = pwk_hash_volumes(config->volumes, config->volume_count),
                              .first_x = region.first_x,
                              .first_z = region.first_z,
                              .last_x = region.last_x,
                              .last_z = region.last_z,
                              .degenerate_count = self->sifted->degenerate_count};
}

static pwk_status assemble(const job *self, pwk_baked *baked)
{
    pwk_mesh_parts *meshes;
    PWK_TRY(PWK_NEW(self->arena, meshes, pwk_config_profile_count(&self->config)));
    for (uint32_t i = 0; i < self->families.count; i++) {
        const pwk_family *family = &self->families.items[i];
        for (const pwk_member *member = family->members; member < family->members + family->member_count;
             member++) {
            PWK_TRY(gather_mesh(self, family, member, &meshes[member->profile]));
        }
    }
    pwk_file_parts parts = pwk_file_parts_of(&self->config, meshes);
    pwk_stored_shard shard;
    if (self->sifted && self->config.shard.count > 0) {
        shard = describe_shard(self, parts.region);
        parts.shard = &shard;
    }
    uint32_t empty;
    const pwk_status status = pwk_assemble_parts(&parts, &self->config.allocator, baked, &empty, self->error);
    return status == PWK_ERROR_EMPTY ? explain_empty(self, empty) : status;
}

static pwk_status run_steps(job *self, pwk_baked *baked)
{
    PWK_TRY(pwk_arena_create(&self->config.allocator, &self->arena));
    PWK_TRY(pwk_found_families(self->level, &self->config, self->arena, &self->families, self->error));
    PWK_TRY(pwk_drive(&self->families, self->arena, &self->driver, self->error));
    PWK_TRY(assemble(self, baked));
    baked->degenerate_triangles =
        self->sifted ? self->sifted->degenerate_count : self->families.items[0].plan->degenerate_count;
    return PWK_OK;
}

static pwk_status run_job(job *self, pwk_baked *baked)
{
    const pwk_status status = run_steps(self, baked);
    pwk_driver_stop(self->driver);
    pwk_families_free(&self->families);
    pwk_arena_destroy(self->arena);
    return status == PWK_ERROR_MEMORY ? PWK_FAIL_MEMORY(self->error) : status;
}

static pwk_status sift_and_run(job self, const pwk_level_source *source, pwk_baked *baked)
{
    pwk_sifted sifted;
    pwk_status status = pwk_sift(source, &self.config, &sifted, self.error);
    if (status == PWK_OK) {
        self.sifted = &sifted;
        self.level = &sifted.level;
        self.config.winding = sifted.winding;
        status = run_job(&self, baked);
    }
    pwk_sifted_free(&sifted, &self.config.allocator);
    return status == PWK_ERROR_MEMORY ? PWK_FAIL_MEMORY(self.error) : status;
}

static pwk_status begin_job(const pwk_bake_config *config, pwk_baked *baked, job *self, pwk_error *error)
{
    if (!baked) {
        return PWK_FAIL(error, PWK_ERROR_ARGUMENT, "baked is NULL");
    }
    *baked = (pwk_baked){0};
    *self = (job){.config = config ? *config : pwk_bake_config_default(), .error = error};
    PWK_TRY(pwk_bake_config_validate(&self->config, error));
    return pwk_check_earlier(&self->config, error);
}

static pwk_status give_level_once(void *user, pwk_level *batch, pwk_error *error)
{
    (void)error;
    pwk_level *rest = user;
    *batch = *rest;
    *rest = (pwk_level){0};
    return PWK_OK;
}

pwk_status pwk_bake(const pwk_level *level, const pwk_bake_config *config, pwk_baked *baked, pwk_error *error)
{
    job self;
    PWK_TRY(begin_job(config, baked, &self, error));
    PWK_TRY(pwk_check_level(level, error));
    if (self.config.region || self.config.shard.count > 0) {
        pwk_level rest = *level;
        return sift_and_run(self, &(pwk_level_source){give_level_once, &rest, level->frame}, baked);
    }
    self.level = level;
    return run_job(&self, baked);
}

pwk_status pwk_bake_source(const pwk_level_source *source, const pwk_bake_config *config, pwk_baked *baked,
                           pwk_error *error)
{
    job self;
    PWK_TRY(begin_job(config, baked, &self, error));
    if (!source || !source->next) {
        return PWK_FAIL(error, PWK_ERROR_ARGUMENT, "the source or its function is NULL");
    }
    return sift_and_run(self, source, baked);
}
