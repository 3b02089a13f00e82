/* A thin wrapper over vector instructions, so that a kernel is written once and compiled twice: with
 * PWK_SIMD_AVX2 for eight lanes, and without it for one lane of plain C. Every operation rounds the same
 * in both, so the twins give the same bytes. */
#ifndef POLYWALK_COMMON_SIMD_H
#define POLYWALK_COMMON_SIMD_H

#include <polywalk/api.h>

#include <stdbool.h>
#include <stdint.h>

/* A kernel may read, and write back unchanged, this many items from the last one it works on. */
#define PWK_MAX_LANES 8

/* Whether the processor and the system can run the AVX2 twins. */
PWK_API bool pwk_has_avx2(void);

#ifdef PWK_SIMD_AVX2
#include "common/src/simd_avx2.h"
#else
#include "common/src/simd_plain.h"
#endif

#endif
