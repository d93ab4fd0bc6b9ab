#include "platform/capture/frame_history.h"

#include "base/maths.h"

#include <stdlib.h>

// A scene of many thousands of things fills a chunk early, and so makes a shorter history.
#define CHUNK_BYTES (4 * MEBIBYTE)
#define CHUNK_SECONDS 1.0
#define SHORTEST_FRAME 0.03
#define LONGEST_FRAME 0.25

static size_t frame_size(const DrawList *list) {
    size_t size = sizeof(PastFrame) + list->commands.count * sizeof(DrawCommand) +
                  list->points.count * sizeof(Point) + list->strings.length;
    return (size + sizeof(double) - 1) / sizeof(double) * sizeof(double);
}

static void *copy_to(char **end, const void *bytes, size_t size) {
    *end += size;
    return size ? memcpy(*end - size, bytes, size) : NULL;
}

// There is room for it.
static void append(FrameChunk *chunk, const PastFrame *frame) {
    if (!chunk->bytes)
        chunk->bytes = malloc(CHUNK_BYTES); // which takes memory only as it is filled
    if (!chunk->bytes)
        return;
    char *end = chunk->bytes + chunk->used;
    DrawList *list = &((PastFrame *)copy_to(&end, frame, sizeof *frame))->list;
    list->commands.items =
        copy_to(&end, list->commands.items, list->commands.count * sizeof(DrawCommand));
    list->points.items = copy_to(&end, list->points.items, list->points.count * sizeof(Point));
    list->strings.bytes = copy_to(&end, list->strings.bytes, list->strings.length);
    chunk->used += frame->size;
}

void frame_history_add(FrameHistory *history, const DrawList *list, Rect area, double seconds) {
    history->time += lesser(seconds, LONGEST_FRAME);
    PastFrame frame = {frame_size(list), history->time, area, *list};
    FrameChunk *chunk = &history->chunks[history->newest];
    if ((chunk->used && history->time - history->last_kept < SHORTEST_FRAME) ||
        frame.size > CHUNK_BYTES)
        return;
    if (chunk->used + frame.size > CHUNK_BYTES || history->time - chunk->began > CHUNK_SECONDS) {
        history->newest = (history->newest + 1) % HISTORY_CHUNKS;
        chunk = &history->chunks[history->newest];
        chunk->used = 0;
        chunk->began = history->time;
    }
    append(chunk, &frame);
    history->last_kept = history->time;
}

static const PastFrame *frame_at(const FrameChunk *chunk, size_t offset) {
    return (const PastFrame *)(chunk->bytes + offset);
}

FrameHistory frame_history_copy(const FrameHistory *history) {
    FrameHistory copy = {.newest = history->newest};
    for (size_t i = 0; i < HISTORY_CHUNKS; i++) {
        const FrameChunk *chunk = &history->chunks[i];
        for (size_t offset = 0; offset < chunk->used; offset += frame_at(chunk, offset)->size)
            append(&copy.chunks[i], frame_at(chunk, offset));
    }
    return copy;
}

PastFrames frame_history_frames(const FrameHistory *history) {
    PastFrames frames = {0};
    for (size_t i = 1; i <= HISTORY_CHUNKS; i++) {
        const FrameChunk *chunk = &history->chunks[(history->newest + i) % HISTORY_CHUNKS];
        for (size_t offset = 0; offset < chunk->used; offset += frame_at(chunk, offset)->size)
            *ARRAY_PUSH(&frames) = frame_at(chunk, offset);
    }
    return frames;
}

void frame_history_free(FrameHistory *history) {
    for (size_t i = 0; i < HISTORY_CHUNKS; i++)
        free(history->chunks[i].bytes);
    *history = (FrameHistory){0};
}
