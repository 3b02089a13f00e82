/* The checks that the configs of bakes and imports share. Each names the first bad item. */
#ifndef POLYWALK_BAKE_CONFIG_H
#define POLYWALK_BAKE_CONFIG_H

#include <polywalk/bake.h>

pwk_status pwk_check_links(const pwk_link *links, uint32_t count, pwk_error *error);
pwk_status pwk_check_area_names(const char *const names[PWK_AREA_COUNT], pwk_error *error);
pwk_status pwk_check_allocator(const pwk_allocator *allocator, pwk_error *error);

#endif
