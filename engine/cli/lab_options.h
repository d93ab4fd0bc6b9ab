// What the lab's commands share: a game to measure, threads to do it, and a progress bar.
#pragma once

#include "base/format/json_writer.h"
#include "cli/bot_option.h"
#include "draw/ui/ui.h"
#include "lab/explore/explorer.h"
#include "lab/trial.h"

extern const Option OPTION_JOBS, OPTION_MAX_SCORE, OPTION_MEASURE, OPTION_PLOT;
extern const Option OPTION_GOAL, OPTION_SEARCH_TICKS, OPTION_MEMORY;

#define SEARCH_OPTIONS &OPTION_GOAL, &OPTION_SEARCH_TICKS, &OPTION_MEMORY

typedef struct {
    LaunchOptions options;
    Session *session;
    InputLog data;
    GameStart start;
    Skill skill;
    Metric metric;
    Search search;
    bool explores; // it was given --goal or --measure reach
    int64_t runs, max_score;
    Crew crew;     // it stops at Ctrl+C
    char task[64]; // what the progress bar says
    double began, shown;
    bool has_bar;
} Lab;

// Set `runs` to its default first; its option may be NULL. Close it whether or not that succeeds.
bool lab_open(Lab *lab, const Arguments *arguments, const Option *runs, Error *error);
// The same with no game.
bool lab_open_crew(Lab *lab, const Arguments *arguments, const Option *runs, Error *error);
// Refuses the options that are only for bots if it explores, and otherwise those only for a search.
// It also refuses a game that cannot be explored, and a goal that it does not have.
bool lab_check_mode(const Lab *lab, const Arguments *arguments, Error *error);
void lab_close(Lab *lab);
// Takes the progress bar off the terminal.
void lab_clear_progress(Lab *lab);
// The game's title, then the settings that override it.
void lab_describe_game(const Game *game, Text *text);

// Draws on paper, into an area of that many points, and writes a PNG.
typedef void LabDrawing(const void *context, Ui *ui, Rect area);
bool lab_save_plot(const char *path, Point size, LabDrawing *drawing, const void *context,
                   Error *error);

// Rounded to what is worth reading; "null" if it is not a number.
NumberText lab_number(double number);
// Its value as "KEY", and its interval as "KEY_ci".
void lab_put_estimate(Text *json, const char *key, Estimate estimate);
// The keys "map", unless that is NULL, "x" and "y".
void lab_put_location(Text *json, const char *map, Vector at);
