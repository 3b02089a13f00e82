/* The files that commands take and make. */
#ifndef POLYWALK_CLI_FILES_H
#define POLYWALK_CLI_FILES_H

#include "tools/cli/command.h"

#include <polywalk/mesh.h>

#include <stdio.h>

/* `path` is for messages. */
pwk_status mesh_from_bytes(const pwk_file_bytes *bytes, const char *path, pwk_mesh **mesh, pwk_error *error);
pwk_status load_mesh(const char *path, pwk_mesh **mesh, pwk_error *error);

/* Refuses an output that would replace an input. Either may be NULL. */
pwk_status protect_input(cli_call *call, const char *input, const char *output);

/* `extensions` end in NULL. */
pwk_status require_extension(cli_call *call, const char *path, const char *const *extensions);

/* Standard output, unless the file `output` is being written there. */
FILE *report_stream(const char *output);

#endif
