// A card over the window that asks the user for a file, or for a line of text. Only the user
// can fill it in, so a path that it gives is one that the user chose.
#pragma once

#include "studio/shell/hold.h"

typedef enum { ASK_TO_OPEN, ASK_TO_SAVE, ASK_FOR_TEXT, ASK_TO_SAVE_SHEET } FileQuestion;

// Zeroed, it is closed.
typedef struct {
    Hold hold;
    FileQuestion question;
    Path folder;
    StringList files; // those of its kind in the folder; for a sheet also folders, ending with /
    Scroll scroll;
    char typed[UI_FIELD_SIZE];
    bool replacing; // the user has been told that `typed` exists
    Error error;
} FileCard;

void file_card_show(FileCard *card, Studio *studio, FileQuestion question, const char *folder,
                    const char *suggestion);
// Draws it. True when the user answers, with a path or the text; an empty path asks for a new file.
// It stays up, so that the caller may set `complaint` instead of closing it.
bool file_card_run(FileCard *card, Studio *studio, Rect window, Path *answer);
// False if it was not open.
bool file_card_close(FileCard *card, Studio *studio);
