/* What all of Polywalk's headers share. */
#ifndef POLYWALK_API_H
#define POLYWALK_API_H

#if defined(__GNUC__) && !defined(_WIN32)
#define PWK_VISIBLE __attribute__((visibility("default")))
#else
#define PWK_VISIBLE
#endif

#ifdef __cplusplus
#define PWK_API extern "C" PWK_VISIBLE
#else
#define PWK_API PWK_VISIBLE
#endif

/* For the fields that say so: derive the value from the others. */
#define PWK_AUTOMATIC (-1.0f)

#endif
