/* Arenas, growing arrays, keys and sets. */
#include "common/src/base/keys.h"
#include "common/src/base/union_find.h"
#include "tests/support/counting.h"
#include "tests/support/testing.h"

static void arena_gives_aligned_separate_pieces(void **state)
{
    (void)state;
    pwk_arena *arena;
    uint8_t *pieces[200];
    assert_ok(pwk_arena_create(NULL, &arena));
    for (size_t i = 0; i < COUNT_OF(pieces); i++) {
        assert_ok(PWK_NEW(arena, pieces[i], i * i + 1));
        assert_int_equal((uintptr_t)pieces[i] % 32, 0);
        memset(pieces[i], (int)i, i * i + 1);
    }
    for (size_t i = 0; i < COUNT_OF(pieces); i++) {
        assert_true(pieces[i][0] == i && pieces[i][i * i] == i);
    }
    assert_null(pwk_arena_allocate(arena, SIZE_MAX / 2, 4));
    pwk_arena_destroy(arena);
}

static void arena_reuses_memory_after_a_reset(void **state)
{
    (void)state;
    counter count = {0};
    const pwk_allocator allocator = counting_allocator(&count);
    pwk_arena *arena;
    assert_ok(pwk_arena_create(&allocator, &arena));
    size_t warm_calls = 0;
    for (int round = 0; round < 4; round++) {
        warm_calls = count.calls;
        for (size_t size = 1; size < 1000000; size *= 3) {
            assert_non_null(pwk_arena_allocate(arena, size, 1));
        }
        pwk_arena_reset(arena);
    }
    assert_int_equal(count.calls, warm_calls);
    pwk_arena_destroy(arena);
    assert_int_equal(count.live, 0);
}

static void a_scratch_lends_its_room_to_its_arena(void **state)
{
    (void)state;
    counter count = {0};
    const pwk_allocator allocator = counting_allocator(&count);
    pwk_arena *arena;
    assert_ok(pwk_arena_create(&allocator, &arena));
    char *kept = memset(pwk_arena_allocate(arena, 100, 1), 7, 100);
    pwk_arena *scratch = pwk_arena_scratch(arena);
    memset(pwk_arena_allocate(scratch, 1 << 20, 1), 1, 1 << 20);
    memset(pwk_arena_allocate(pwk_arena_scratch(scratch), 1 << 20, 1), 2, 1 << 20);
    const size_t calls = count.calls;
    pwk_arena_reset(scratch);
    for (int i = 0; i < 2; i++) {
        memset(pwk_arena_allocate(arena, 1 << 20, 1), 3, 1 << 20);
    }
    assert_int_equal(count.calls, calls);
    assert_int_equal(kept[99], 7);
    pwk_arena_destroy(arena);
    assert_int_equal(count.live, 0);
}

static void half_an_allocator_is_refused(void **state)
{
    pwk_arena *arena = (void *)state; /* Anything but NULL. */
    assert_status(pwk_arena_create(&(pwk_allocator){.allocate = counted_allocate}, &arena),
                  PWK_ERROR_ARGUMENT);
    assert_null(arena);
}

static void array_keeps_its_items_when_it_cannot_grow(void **state)
{
    (void)state;
    counter count = {.refused_call = 4};
    const pwk_allocator allocator = counting_allocator(&count);
    pwk_arena *arena;
    pwk_indices array = {0};
    assert_ok(pwk_arena_create(&allocator, &arena));
    while (PWK_PUSH(arena, array, array.count) == PWK_OK) {
    }
    assert_true(array.count > 1000);
    for (uint32_t i = 0; i < array.count; i++) {
        assert_int_equal(array.items[i], i);
    }
    assert_ok(PWK_PUSH(arena, array, 7));
    pwk_arena_destroy(arena);
}

static void sort_and_heap_agree_on_the_order(void **state)
{
    (void)state;
    uint64_t seed = 1;
    uint64_t keys[700];
    pwk_arena *arena;
    assert_ok(pwk_arena_create(NULL, &arena));
    for (uint32_t count = 0; count < COUNT_OF(keys); count += 1 + count / 3) {
        pwk_keys heap = {0};
        for (uint32_t i = 0; i < count; i++) {
            keys[i] = pwk_key(random_below(&seed, 50), random_below(&seed, 9));
            assert_ok(pwk_heap_push(arena, &heap, keys[i]));
        }
        pwk_sort_keys(keys, count);
        for (uint32_t i = 0; i < count; i++) {
            assert_true(i == 0 || keys[i - 1] <= keys[i]);
            assert_int_equal(pwk_heap_pop(&heap), keys[i]);
        }
    }
    pwk_arena_destroy(arena);
}

static void table_finds_what_was_put(void **state)
{
    (void)state;
    pwk_arena *arena;
    pwk_table table = {0};
    assert_ok(pwk_arena_create(NULL, &arena));
    assert_int_equal(pwk_table_find(&table, 0), PWK_NONE);
    for (uint32_t i = 0; i < 6000; i++) {
        assert_ok(pwk_table_put(arena, &table, pwk_key(i % 3000, 0), i));
    }
    assert_int_equal(table.count, 3000);
    for (uint32_t i = 0; i < 3000; i++) {
        assert_int_equal(pwk_table_find(&table, pwk_key(i, 0)), i + 3000);
        assert_int_equal(pwk_table_find(&table, pwk_key(i, 1)), PWK_NONE);
    }
    pwk_arena_destroy(arena);
}

static void sets_are_numbered_by_their_lowest_member(void **state)
{
    (void)state;
    uint32_t parents[6] = {0, 1, 2, 3, 4, 5};
    pwk_sets_join(parents, 5, 3);
    pwk_sets_join(parents, 4, 0);
    pwk_sets_join(parents, 5, 1);
    assert_int_equal(pwk_sets_number(parents, 6), 3);
    assert_memory_equal(parents, ((uint32_t[]){0, 1, 2, 1, 0, 1}), sizeof parents);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arena_gives_aligned_separate_pieces),
        cmocka_unit_test(arena_reuses_memory_after_a_reset),
        cmocka_unit_test(a_scratch_lends_its_room_to_its_arena),
        cmocka_unit_test(half_an_allocator_is_refused),
        cmocka_unit_test(array_keeps_its_items_when_it_cannot_grow),
        cmocka_unit_test(sort_and_heap_agree_on_the_order),
        cmocka_unit_test(table_finds_what_was_put),
        cmocka_unit_test(sets_are_numbered_by_their_lowest_member),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
