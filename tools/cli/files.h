/* The files that commands take and make. */
#ifndef POLYWALK_CLI_FILES_H
#define POLYWALK_CLI_FILES_H

#include "tools/cli/command.h"

#include <polywalk/mesh.h>

#include <stdio.h>

extern const cli_flag profile_flag;

/* These load the call's operand, for the profile that it names. The command must have `profile_flag`. */
pwk_status load_operand_mesh(cli_call *call, pwk_mesh **mesh);
pwk_status operand_mesh_from_bytes(cli_call *call, const pwk_file_bytes *bytes, pwk_mesh **mesh);

/* For a command that needs several profiles. `path` is for messages; a NULL `profile` is the first. */
pwk_status mesh_from_bytes(const pwk_file_bytes *bytes, const char *path, const char *profile,
                           pwk_mesh **mesh, pwk_error *error);

/* Refuses an output that would replace an input. Either may be NULL. */
pwk_status protect_input(cli_call *call, const char *input, const char *output);

/* The one that a name ends in, whatever its case; or NULL, as for a NULL `path`. `extensions` end in NULL,
 * here and below. */
const char *find_extension(const char *path, const char *const *extensions);

pwk_status require_extension(cli_call *call, const char *path, const char *const *extensions);

/* Refuses a name that promises another format than `contents`, as it may well be that of an input. `path` may
 * be NULL. */
pwk_status refuse_misleading_name(cli_call *call, const char *path, const char *contents);

/* Whether the name is that of a map of cells: a .map or a .png. */
bool names_map(const char *path);

/* Whether the config sets an up axis, a scale or an origin. */
bool has_own_frame(const pwk_config *config);

/* Standard output, unless the file `output` is being written there. */
FILE *report_stream(const char *output);

#endif
