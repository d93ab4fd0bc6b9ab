// What analyze, sweep and fit share: a game to measure, threads to do it, and a progress bar.
#pragma once

#include "base/json_writer.h"
#include "cli/bot_option.h"
#include "draw/ui/ui.h"
#include "lab/trial.h"

extern const Option OPTION_JOBS, OPTION_MAX_SCORE, OPTION_MEASURE, OPTION_PLOT;

typedef struct {
    LaunchOptions options;
    Session *session;
    InputLog data;
    GameStart start;
    Skill skill;
    Metric metric;
    int64_t runs, max_score;
    Crew crew;     // it stops at Ctrl+C
    char task[64]; // what the progress bar says
    double began, shown;
    bool has_bar;
} Lab;

// Set `runs` to its default first. Close it whether or not that succeeds.
bool lab_open(Lab *lab, const Arguments *arguments, const Option *runs, Error *error);
void lab_close(Lab *lab);
// Takes the progress bar off the terminal.
void lab_clear_progress(Lab *lab);
// The game's title, then the settings that override it.
void lab_describe_game(const Lab *lab, Text *text);

// Draws on paper, into an area of that many points, and writes a PNG.
typedef void LabDrawing(const void *context, Ui *ui, Rect area);
bool lab_save_plot(const char *path, Point size, LabDrawing *drawing, const void *context,
                   Error *error);

// Rounded to what is worth reading; "null" if it is not a number.
NumberText lab_number(double number);
// Appends ,"KEY":value,"KEY_ci":[low,high]
void lab_add_estimate(Text *json, const char *key, Estimate estimate);
