#include "bake/src/family.h"

#include "bake/src/config.h"
#include "bake/src/slope.h"

typedef struct founder {
    const pwk_level *level;
    pwk_bake_config config; /* The first family resolves the winding for all. */
    pwk_arena *arena;
    pwk_rules rules[PWK_MAX_PROFILES];
    bool is_taken[PWK_MAX_PROFILES];
    pwk_error *error;
} founder;

/* Of those that have no family yet; PWK_NONE if all have. */
static uint32_t steepest_profile(const founder *self)
{
    uint32_t best = PWK_NONE;
    for (uint32_t i = 0; i < pwk_config_profile_count(&self->config); i++) {
        if (!self->is_taken[i] && (best == PWK_NONE || self->rules[i].settings.agent.max_slope >
                                                           self->rules[best].settings.agent.max_slope)) {
            best = i;
        }
    }
    return best;
}

static pwk_agent_shape envelope_of(pwk_agent_shape a, pwk_agent_shape b)
{
    return (pwk_agent_shape){PWK_MAX(a.radius, b.radius), PWK_MAX(a.height, b.height),
                             PWK_MAX(a.max_climb, b.max_climb), PWK_MAX(a.max_slope, b.max_slope)};
}

static pwk_status equip_member(const founder *self, const pwk_plan *shared, pwk_member *member)
{
    pwk_plan *plan = &member->plan;
    *plan = *shared;
    plan->config = pwk_config_of_profile(&self->config, member->profile);
    plan->rules = pwk_rules_from_config(&plan->config);
    plan->fingerprint =
        pwk_fingerprint(&(pwk_description){.settings = plan->rules.settings, .frame = plan->frame});
    member->slope_limit = pwk_slope_limit(plan->config.agent.max_slope);
    PWK_TRY(pwk_find_earlier_mesh(plan, &member->earlier, self->error));
    return PWK_NEW(self->arena, member->tiles, plan->tile_count);
}

static pwk_status equip_family(const founder *self, pwk_family *family)
{
    const pwk_plan *plan = family->plan;
    float least_slope = plan->config.agent.max_slope;
    for (uint32_t i = 0; i < family->member_count; i++) {
        pwk_member *member = &family->members[i];
        PWK_TRY(equip_member(self, plan, member));
        if (member->plan.config.agent.max_slope < least_slope) {
            least_slope = member->plan.config.agent.max_slope;
            family->gentlest = member;
        }
    }
    PWK_TRY(PWK_NEW(self->arena, family->volume_reaches, plan->config.volume_count));
    for (uint32_t i = 0; i < plan->config.volume_count; i++) {
        family->volume_reaches[i] = pwk_volume_reach(&plan->rules, &plan->config.volumes[i]);
    }
    return PWK_OK;
}

static pwk_status found_family(founder *self, uint32_t head, pwk_family *family)
{
    pwk_bake_config shared = pwk_config_of_profile(&self->config, head);
    for (uint32_t i = 0; i < pwk_config_profile_count(&self->config); i++) {
        if (self->rules[i].height_unit == self->rules[head].height_unit) {
            self->is_taken[i] = true;
            family->members[family->member_count++].profile = i;
            shared.agent = envelope_of(shared.agent, self->rules[i].settings.agent);
        }
    }
    PWK_TRY(pwk_plan_create_trusted(self->level, &shared, &family->plan, self->error));
    self->config.winding = family->plan->rules.settings.winding;
    return equip_family(self, family);
}

pwk_status pwk_found_families(const pwk_level *level, const pwk_bake_config *config, pwk_arena *arena,
                              pwk_families *families, pwk_error *error)
{
    founder self = {.level = level, .config = *config, .arena = arena, .error = error};
    const uint32_t profile_count = pwk_config_profile_count(config);
    for (uint32_t i = 0; i < profile_count; i++) {
        const pwk_bake_config single = pwk_config_of_profile(config, i);
        self.rules[i] = pwk_rules_from_config(&single);
    }
    pwk_member *members;
    *families = (pwk_families){0};
    PWK_TRY(PWK_NEW(arena, members, profile_count));
    PWK_TRY(PWK_NEW(arena, families->items, profile_count));
    for (uint32_t head = steepest_profile(&self); head != PWK_NONE; head = steepest_profile(&self)) {
        pwk_family *family = &families->items[families->count++];
        *family = (pwk_family){.members = members};
        PWK_TRY(found_family(&self, head, family));
        members += family->member_count;
    }
    return PWK_OK;
}

void pwk_families_free(pwk_families *families)
{
    for (uint32_t i = 0; i < families->count; i++) {
        pwk_plan_destroy(families->items[i].plan);
    }
}
