// What `analyze` does with a folder of recordings, beyond what it does for a bot.
#pragma once

#include "cli/lab_options.h"
#include "lab/people.h"

typedef struct {
    StringList files;
    size_t verified, refused;
    size_t too_old; // among the verified: they played, but their checksums are another version's
    People people;
    size_t edition; // that the figures are about
    Game *game;     // of that edition
    Estimate error_ms;
    bool won_on_points; // the game has no goal, and the rounds that ended as they scored were wins
} Playtesters;

// A folder that has recordings, and is no game.
bool playtesters_recognise(const char *path);
// Verifies each recording, and fills the trial from the rounds of the commonest edition.
bool playtesters_read(Playtesters *testers, Lab *lab, const Arguments *arguments, Trial *trial,
                      Error *error);
void playtesters_free(Playtesters *testers);

void playtesters_add_text(Text *out, const Playtesters *testers);
void playtesters_put_json(Text *out, const Playtesters *testers);
// Where they died: on the map with the most deaths, or along the course.
void playtesters_draw(Ui *ui, Rect area, const Playtesters *testers);
