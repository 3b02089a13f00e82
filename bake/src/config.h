/* The checks that the configs of bakes and imports share. Each names the first bad item. And the config of a
 * single profile. */
#ifndef POLYWALK_BAKE_CONFIG_H
#define POLYWALK_BAKE_CONFIG_H

#include <polywalk/bake.h>

pwk_status pwk_check_links(const pwk_link *links, uint32_t count, pwk_error *error);
pwk_status pwk_check_area_names(const char *const names[PWK_AREA_COUNT], pwk_error *error);
pwk_status pwk_check_allocator(const pwk_allocator *allocator, pwk_error *error);

/* A config without profiles has one all the same. */
static inline uint32_t pwk_config_profile_count(const pwk_bake_config *config)
{
    return config->profile_count > 0 ? config->profile_count : 1;
}

/* The config that bakes one of the profiles by itself. */
pwk_bake_config pwk_config_of_profile(const pwk_bake_config *config, uint32_t profile);

/* Passes on `status`. If that is a failure and there is a name, puts the name before the message. */
pwk_status pwk_blame_profile(const char *name, pwk_status status, pwk_error *error);

#endif
