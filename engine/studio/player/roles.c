#include "studio/player/roles.h"

#include "script/lesson.h"

static const struct {
    const Tool *tool;
    ToolRole role;
    bool for_lessons;
} KEPT[] = {
    {&tool_typing, ROLE_WHOLE, false},   {&tool_pause, ROLE_WHOLE, false},
    {&tool_touch, ROLE_WHOLE, false},    {&tool_sound, ROLE_KEYLESS, false},
    {&tool_banner, ROLE_KEYLESS, false}, {&tool_notices, ROLE_KEYLESS, false},
    {&tool_level, ROLE_KEYLESS, false},  {&tool_preview, ROLE_KEYLESS, false},
    {&tool_share, ROLE_KEYLESS, false},  {&tool_lesson, ROLE_WHOLE, true},
    {&tool_present, ROLE_WHOLE, true},   {&tool_time, ROLE_WHOLE, true},
    {&tool_graphs, ROLE_WHOLE, true},    {&tool_grid, ROLE_WHOLE, true},
    {&tool_overlays, ROLE_WHOLE, true},  {&tool_path, ROLE_KEYLESS, true},
    {&tool_tuning, ROLE_KEYLESS, true},  {&tool_experiment, ROLE_WHOLE, true},
    {&tool_phrases, ROLE_WHOLE, true},   {&tool_answers, ROLE_WHOLE, true},
    {&tool_excerpt, ROLE_WHOLE, true},   {&tool_sheet, ROLE_WHOLE, true},
};

static void note_lesson(void *is_lesson, Script *script) {
    *(bool *)is_lesson = script_step_count(script) > 0;
}

static bool plays_lesson(const Studio *studio) {
    bool is_lesson = false;
    game_inspect(session_game(studio->session), note_lesson, &is_lesson,
                 IGNORE_ERROR("a broken game is no lesson"));
    return is_lesson;
}

ToolRole tool_role(const Studio *studio, const Tool *tool) {
    if (!studio->player)
        return tool == &tool_pause ? ROLE_ABSENT : ROLE_WHOLE;
    for (size_t i = 0; i < COUNT_OF(KEPT); i++)
        if (KEPT[i].tool == tool && (!KEPT[i].for_lessons || plays_lesson(studio)))
            return KEPT[i].role;
    return ROLE_ABSENT;
}
