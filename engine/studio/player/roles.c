#include "studio/player/roles.h"

#include "runtime/game/readings.h"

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

static bool plays_lesson(const Studio *studio) {
    size_t steps;
    lesson_count_steps(session_game(studio->session), &steps,
                       IGNORE_ERROR("a broken game is no lesson"));
    return steps > 0;
}

ToolRole tool_role(const Studio *studio, const Tool *tool) {
    if (!studio->player)
        return tool == &tool_pause ? ROLE_ABSENT : ROLE_WHOLE;
    for (size_t i = 0; i < COUNT_OF(KEPT); i++)
        if (KEPT[i].tool == tool && (!KEPT[i].for_lessons || plays_lesson(studio)))
            return KEPT[i].role;
    return ROLE_ABSENT;
}
