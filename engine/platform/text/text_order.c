#include "platform/text/text_order.h"

#include "draw/list.h"

#include <unicode/ubidi.h>
#include <unicode/utf16.h>

// No script before Hebrew runs from right to left, and this is its first byte in UTF-8.
enum { FIRST_LEFTWARD_BYTE = 0xD6 };

static bool may_run_leftward(const char *text, const char *end) {
    while (text < end && (unsigned char)*text < FIRST_LEFTWARD_BYTE)
        text++;
    return text < end;
}

static void add_unit(TextOrder *order, uint16_t unit, const char *start) {
    *ARRAY_PUSH(&order->units) = unit;
    *ARRAY_PUSH(&order->starts) = start;
}

static void read_units(TextOrder *order, const char *text, const char *end) {
    order->units.count = order->starts.count = 0;
    while (text < end && *text) {
        const char *start = text;
        uint32_t character = utf8_next(&text);
        if (character > UINT16_MAX)
            add_unit(order, U16_LEAD(character), start);
        add_unit(order, character > UINT16_MAX ? U16_TRAIL(character) : (uint16_t)character, start);
    }
    *ARRAY_PUSH(&order->starts) = text;
}

static void find_runs(TextOrder *order, bool leftward) {
    UErrorCode status = U_ZERO_ERROR;
    if (!order->bidi)
        order->bidi = ubidi_open();
    ubidi_setPara(order->bidi, order->units.items, (int32_t)order->units.count, leftward, NULL,
                  &status);
    for (int32_t i = 0, count = ubidi_countRuns(order->bidi, &status); i < count; i++) {
        int32_t first = 0, length = 0;
        UBiDiDirection direction = ubidi_getVisualRun(order->bidi, i, &first, &length);
        *ARRAY_PUSH(&order->runs) =
            (TextRun){order->starts.items[first], order->starts.items[first + length],
                      direction == UBIDI_RTL};
    }
}

void text_order_line(TextOrder *order, const char *text, size_t length) {
    const char *end = text + length, *second = text;
    order->runs.count = 0;
    if (!may_run_leftward(text, end)) {
        *ARRAY_PUSH(&order->runs) = (TextRun){text, end, false};
        return;
    }
    bool leftward = utf8_next(&second) == TEXT_LEFTWARD_MARK;
    read_units(order, leftward ? second : text, end);
    if (order->units.count > 0)
        find_runs(order, leftward);
}

void text_order_free(TextOrder *order) {
    ubidi_close(order->bidi);
    ARRAY_FREE(&order->runs);
    ARRAY_FREE(&order->units);
    ARRAY_FREE(&order->starts);
}
