/* How calls report their outcome. */
#ifndef POLYWALK_STATUS_H
#define POLYWALK_STATUS_H

#include <polywalk/api.h>

/* Zero is full success, positive values are lesser results, and negative values are failures. */
typedef enum pwk_status {
    PWK_OK = 0,
    PWK_PARTIAL = 1,          /* The goal cannot be reached; the result ends as near to it as possible. */
    PWK_OFF_MESH = 2,         /* No mesh lies near the given point; the result is empty. */
    PWK_BUFFER_TOO_SMALL = 3, /* The buffer holds the first results, and the count says how many there are. */
    PWK_OUT_OF_BUDGET = 4,    /* The work allowed was not enough to finish. */

    PWK_ERROR_ARGUMENT = -1,  /* A pointer is NULL, or a value is out of range. */
    PWK_ERROR_MEMORY = -2,    /* The allocator refused. */
    PWK_ERROR_LIMIT = -3,     /* The input is beyond a limit, which the message names. */
    PWK_ERROR_FORMAT = -4,    /* The data is malformed, cut short or altered. */
    PWK_ERROR_VERSION = -5,   /* The data needs a later release. */
    PWK_ERROR_EMPTY = -6,     /* A bake or an import left no walkable ground. */
    PWK_ERROR_CANCELLED = -7, /* The progress callback asked to stop, or a request was cancelled. */
    PWK_ERROR_STALE_ID = -8,  /* The id names nothing, or nothing any more. */
    PWK_ERROR_SYSTEM = -9,    /* The operating system refused a file or a thread. */
    PWK_ERROR_INTERNAL = -10, /* A fault in Polywalk; please report it. */
    PWK_ERROR_POINT = -11,    /* A point given to a query is not finite. */
    PWK_ERROR_COST = -12      /* A cost is out of range, as in a filter of all zeros. */
} pwk_status;

#define PWK_ERROR_MESSAGE_SIZE 512

/* Filled by a call that fails. Success does not clear it, so go by the status that is returned. Every
 * `pwk_error *` parameter may be NULL. */
typedef struct pwk_error {
    pwk_status status;
    char message[PWK_ERROR_MESSAGE_SIZE]; /* The cause and, where there is one, the remedy. UTF-8. */
} pwk_error;

/* A short constant name, such as "out of memory". */
PWK_API const char *pwk_status_name(pwk_status status);

#endif
