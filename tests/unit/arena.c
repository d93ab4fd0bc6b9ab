// The arena, against a plain model of what its blocks should hold.
#include "base/memory/arena.h"
#include "base/random.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

enum { BLOCKS = 400, COPIES = 5 };

// All of a block's bytes are `fill`, except that the one at `marked` is `mark`.
typedef struct {
    uint8_t *bytes;
    size_t size, marked;
    uint8_t fill, mark;
} Block;

typedef struct {
    Block blocks[BLOCKS]; // the odd ones are tracked
} Model;

static void resize(Arena *arena, Block *block, bool tracked, size_t size) {
    if (tracked)
        block->bytes = arena_tracked(arena, block->bytes, block->size, size);
    else if (size > 0)
        block->bytes = arena_resize(arena, block->bytes, block->size, size);
    else
        arena_free(arena, block->bytes, block->size);
    *block = (Block){size ? block->bytes : NULL, size, 0, (uint8_t)size, (uint8_t)size};
    if (size > 0)
        memset(block->bytes, block->fill, size);
}

// The note may come as far before the write as it is allowed to.
static void write_byte(Arena *arena, Block *block, Random *random) {
    size_t place = random_below(random, block->size);
    block->bytes[block->marked] = block->fill;
    arena_note(arena, &block->bytes[block->marked], 1);
    block->bytes[block->marked = place] = block->mark = (uint8_t)random_bits(random);
    page_note(arena_flags(arena), &block->bytes[place < NOTE_REACH ? 0 : place - NOTE_REACH + 1]);
}

static void check_blocks(const Model *model) {
    for (const Block *block = model->blocks; block < model->blocks + BLOCKS; block++)
        for (size_t i = 0; i < block->size; i++)
            if (block->bytes[i] != (i == block->marked ? block->mark : block->fill))
                fail_msg("byte %zu of %zu is wrong", i, block->size);
}

static void change_at_random(Arena *arena, Model *model, Random *random) {
    size_t index = random_below(random, BLOCKS);
    Block *block = &model->blocks[index];
    size_t most = random_below(random, 20) == 0 ? 100000 : 700;
    if (block->size > 0 && random_below(random, 2) == 0)
        write_byte(arena, block, random);
    else
        resize(arena, block, index % 2, random_below(random, 3) ? random_below(random, most) : 0);
}

static void any_copy_restores_what_was_saved(void **unused) {
    (void)unused;
    static Model model, saved[COPIES];
    ArenaCopy *copies[COPIES] = {NULL};
    Arena *arena = arena_create(64 * MEBIBYTE);
    Random random = {7};
    for (int round = 0; round < 400; round++) {
        for (uint64_t changes = random_below(&random, 200); changes > 0; changes--)
            change_at_random(arena, &model, &random);
        size_t copy = random_below(&random, COPIES);
        if (copies[copy] && random_below(&random, 3) == 0) {
            arena_restore(arena, copies[copy]);
            model = saved[copy];
        } else {
            arena_save(arena, &copies[copy]);
            saved[copy] = model;
        }
        check_blocks(&model);
    }
    arena_destroy(arena);
    for (size_t i = 0; i < COPIES; i++)
        arena_copy_free(&copies[i]);
}

static void freed_blocks_merge_and_go_back(void **unused) {
    (void)unused;
    static void *blocks[100000];
    Arena *arena = arena_create(256 * MEBIBYTE);
    assert_int_equal(arena_footprint(arena), 0);
    for (size_t size = 48; size < 2000; size += 112) {
        size_t count = 4 * MEBIBYTE / size;
        for (size_t i = 0; i < count; i++)
            blocks[i] = arena_tracked(arena, NULL, 0, size);
        assert_in_range(arena_footprint(arena), 4 * MEBIBYTE - size, 7 * MEBIBYTE);
        for (size_t i = 0; i < count; i++)
            arena_tracked(arena, blocks[i], size, 0);
    }
    arena_trim(arena);
    assert_int_equal(arena_footprint(arena), 0);
    arena_destroy(arena);
}

static void copies_share_what_was_not_written(void **unused) {
    (void)unused;
    ArenaCopy *first = NULL, *second = NULL;
    Arena *arena = arena_create(256 * MEBIBYTE);
    char *block = memset(arena_tracked(arena, NULL, 0, 8 * MEBIBYTE), 1, 8 * MEBIBYTE);
    arena_save(arena, &first);
    block[MEBIBYTE] = 2;
    arena_note(arena, &block[MEBIBYTE], 1);
    arena_save(arena, &second);
    assert_int_equal(arena_history_bytes(arena), PAGE_BYTES);
    arena_copy_free(&first);
    assert_int_equal(arena_history_bytes(arena), 0);
    arena_copy_free(&second);
    arena_destroy(arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_copy_restores_what_was_saved),
        cmocka_unit_test(freed_blocks_merge_and_go_back),
        cmocka_unit_test(copies_share_what_was_not_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
