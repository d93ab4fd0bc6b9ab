// Where lines break, and the order in which their parts are seen.
#include "../support/rig.h"

#include "draw/ui/wrap.h"
#include "platform/text/text_order.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static const Metrics METRICS = {.text_width = rig_text_width};

// The lines that have at most so many bytes, each with a bar after it.
static Path lines_of(const char *text, int bytes) {
    Path lines = {""};
    while (text) {
        TextLine line = wrap_line(&text, &METRICS, (TextStyle){0}, 7 * (float)bytes);
        lines = path_format("%s%.*s|", lines.text, (int)line.length, line.text);
    }
    return lines;
}

// The runs from left to right, each with a bar after it.
static Path runs_of(const char *line) {
    TextOrder order = {0};
    Path runs = {""};
    text_order_line(&order, line, strlen(line));
    for (size_t i = 0; i < order.runs.count; i++) {
        TextRun run = order.runs.items[i];
        runs = path_format("%s%.*s|", runs.text, (int)(run.end - run.text), run.text);
    }
    text_order_free(&order);
    return runs;
}

// Of the line that a game draws with `part` in it.
static Path runs_drawn(const char *text, int width, const char *part) {
    rig_open_script(
        path_format("game {} on('draw', function() draw.text('%s', 9, 9, { width = %d }) end)",
                    text, width)
            .text);
    const DrawList *list = studio_draw(rig.studio);
    for (size_t at = 0; at < list->strings.length; at += strlen(list->strings.bytes + at) + 1)
        if (strstr(list->strings.bytes + at, part))
            return runs_of(list->strings.bytes + at);
    return (Path){""};
}

static void arabic_keeps_its_numbers_and_units_in_order(void **state) {
    (void)state;
    assert_string_equal(runs_drawn("كتلته 80 kg ويسقط 200 m.", 900, "kg").text,
                        ".|m| |200| ويسقط |kg| |80|كتلته |");
    assert_string_equal(runs_drawn("Say سلام 🙂 to her.", 900, "Say").text,
                        "Say |سلام| 🙂 to her.|");
}

static void a_line_runs_the_way_of_its_paragraph(void **state) {
    (void)state;
    assert_string_equal(runs_drawn("الكتلة Pipit هنا", 7 * 14, "Pipit").text, " هنا|Pipit|");
    assert_string_equal(runs_drawn("الكتلة\\nPipit هنا", 900, "Pipit").text, "Pipit |هنا|");
}

static void lines_break_where_readers_expect(void **state) {
    (void)state;
    assert_string_equal(lines_of("Donaudampfschiff", 6).text, "Donaud|ampfsc|hiff|");
    assert_string_equal(lines_of("น้ำหนักที่", 10).text, "น้ำ|หนั|ก|ที่|");
    assert_string_equal(lines_of("重力。速度", 7).text, "重|力。|速度|");
    assert_string_equal(lines_of("Et alors ?", 8).text, "Et|alors ?|");
    assert_string_equal(lines_of("at 9 m/s", 7).text, "at|9 m/s|");
    assert_string_equal(lines_of("ab\n\nc", 0).text, "a|b||c|");
}

static void wrapping_loses_nothing_and_stays_within_the_width(void **state) {
    (void)state;
    static const char *const PARTS[] = {"a", "9", " ", "/", "-", "。", "重", "ก", "س", "é", "\xFF"};
    Hash seed = HASH_START;
    for (int round = 0; round < 300; round++) {
        Text text = {0};
        for (uint64_t i = 0; i < 40; i++) {
            seed = hash_integer(seed, i);
            text_add_string(&text, PARTS[(seed >> 32U) % COUNT_OF(PARTS)]);
        }
        size_t most = 3 + (size_t)round % 20;
        for (const char *rest = text.bytes; rest;) {
            TextLine line = wrap_line(&rest, &METRICS, (TextStyle){0}, 7 * (float)most);
            const char *end = line.text + line.length;
            assert_in_range(line.length, 1, most);
            assert_ptr_equal(end + strspn(end, " "), rest ? rest : text.bytes + text.length);
        }
        text_free(&text);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arabic_keeps_its_numbers_and_units_in_order),
        cmocka_unit_test(a_line_runs_the_way_of_its_paragraph),
        cmocka_unit_test(lines_break_where_readers_expect),
        cmocka_unit_test(wrapping_loses_nothing_and_stays_within_the_width),
    };
    return cmocka_run_group_tests(tests, NULL, rig_tear_down);
}
