/* cmocka, with the headers it needs first and the assertions it lacks. */
#ifndef POLYWALK_TESTS_TESTING_H
#define POLYWALK_TESTS_TESTING_H

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include <polywalk/status.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* cmocka leaves a failed test by longjmp; the abort tells static analysis so. */
#define assert_that(condition, ...)                                                                          \
    do {                                                                                                     \
        if (!(condition)) {                                                                                  \
            print_error(__VA_ARGS__);                                                                        \
            print_error("\n");                                                                               \
            fail();                                                                                          \
            abort();                                                                                         \
        }                                                                                                    \
    } while (0)

#define assert_status(call, expected)                                                                        \
    do {                                                                                                     \
        const pwk_status status_ = (call);                                                                   \
        assert_that(status_ == (expected), "%s gave: %s", #call, pwk_status_name(status_));                  \
    } while (0)

#define assert_ok(call) assert_status(call, PWK_OK)

#define assert_near(value, expected, tolerance)                                                              \
    assert_that(fabs((double)(value) - (double)(expected)) <= (tolerance), "%s is %.9g, not %.9g", #value,   \
                (double)(value), (double)(expected))

#define assert_contains(text, part) assert_that(strstr(text, part), "\"%s\" lacks \"%s\"", text, part)

/* SplitMix64 (Steele, Lea and Flood, 2014), so that seeded tests are the same everywhere. */
static inline uint64_t random_bits(uint64_t *seed)
{
    uint64_t bits = *seed += 0x9E3779B97F4A7C15u;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9u;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBu;
    return bits ^ (bits >> 31);
}

static inline uint32_t random_below(uint64_t *seed, uint32_t limit)
{
    return (uint32_t)(random_bits(seed) % limit);
}

static inline float random_between(uint64_t *seed, float low, float high)
{
    return low + (high - low) * (float)(random_bits(seed) >> 40) / (float)(1 << 24);
}

#endif
