/* The keywords of records that the reader has no use for. */
#ifndef POLYWALK_IO_OBJ_KEYWORDS_H
#define POLYWALK_IO_OBJ_KEYWORDS_H

#include <stdbool.h>
#include <stddef.h>

/* The records of the format, and of its common extensions, that add nothing to walk on. */
bool pwk_obj_is_irrelevant(const char *keyword, size_t length);

/* What to do about any other. */
const char *pwk_obj_unknown_record_advice(const char *keyword, size_t length);

#endif
