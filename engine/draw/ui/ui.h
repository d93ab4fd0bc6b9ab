// Immediate-mode widgets. The same code makes one pass for each event, whose drawing is thrown
// away, and one more with no event to draw the frame. So no event is merged with another, and
// whether a widget used one is known at once. Lengths are points, which `scale` turns into pixels.
#pragma once

#include "base/phrases.h"
#include "draw/rect.h"
#include "draw/theme.h"
#include "draw/ui/event.h"
#include "draw/ui/icon.h"

enum { UI_ROW = 26, UI_GAP = 6, UI_MARGIN = 12, UI_RADIUS = 5, UI_MAX_DEPTH = 8 };
enum { UI_FIELD_SIZE = 400 }; // in bytes

typedef struct {
    Rect area, clip;
    float next_y;
} UiColumn;

// The one text field that is being typed in.
typedef struct {
    Hash id; // 0 if there is none
    char text[UI_FIELD_SIZE];
    size_t caret, anchor; // the selection lies between them
    bool composing;       // the selection is an input method's, and is replaced by what it types
    bool seen;            // in this pass
    Rect area;
} UiEdit;

// Which way a finger has set off since it landed.
typedef enum { SWIPE_NONE, SWIPE_UNSURE, SWIPE_ACROSS, SWIPE_UP_OR_DOWN } Swipe;

// The widget that the keyboard is on.
typedef struct {
    size_t place; // among the widgets, from 1; 0 if it is on none
    Hash id;      // by which it is found again when others come and go
    bool moved;   // and has yet to be scrolled into view
    bool counting, has_keys;
    size_t count, found; // in this pass
    Rect area;           // where it was drawn
} UiFocus;

// Zero it, then set the first four fields.
typedef struct {
    const Metrics *metrics;
    const Theme *theme;
    float scale;
    Rect bounds; // the window

    Phrases phrases; // the lesson's
    DrawList *list;
    UiEvent event;              // UI_NOTHING once it has been used
    bool drawing;               // this pass is the one that is seen
    bool covered;               // something in front has the pointer
    Point pointer, pointer_was; // before this event
    Hash held;                  // the widget that is being pressed or dragged
    float grip;
    Swipe swipe;
    Point swipe_from;
    float wheel;    // the part of a notch that a slider has yet to act on
    bool scrolling; // the pointer has not moved since the wheel last scrolled a column
    UiFocus focus;
    UiEdit edit;
    UiEdit ended; // by this event, and not yet told
    UiColumn columns[UI_MAX_DEPTH];
    size_t depth;
    char tip[400];
    Rect tip_area;
} Ui;

// `event` is NULL for the pass that draws. Finishing says whether the event was used.
void ui_start(Ui *ui, DrawList *list, const UiEvent *event);
bool ui_finish(Ui *ui);
// Goes back to points, after drawing under another View.
void ui_restore_view(Ui *ui);

// Layout. Rows run down the innermost column, UI_GAP apart. Cut them up with draw/rect.h.

// Drawing and the pointer are clipped to the area. Ending gives the height that was used.
void ui_begin(Ui *ui, Rect area);
float ui_end(Ui *ui);
Rect ui_row(Ui *ui, float height);
float ui_width(const Ui *ui);
bool ui_visible(const Ui *ui, Rect area);

typedef struct {
    float offset, height; // how far down it is, of how much
} Scroll;

// A column, with margins at the sides, that scrolls.
void ui_scroll_begin(Ui *ui, Rect area, Scroll *scroll);
void ui_scroll_end(Ui *ui, Scroll *scroll);
// Scrolls just far enough to show a row of that column.
void ui_scroll_to(const Ui *ui, Scroll *scroll, Rect row);

// Input, for making widgets. An event that one of these "uses" goes no further.

bool ui_hovered(const Ui *ui, Rect area);
// Uses a press and its release, and is true on the release.
bool ui_clicked(Ui *ui, Rect area);
// Uses a press and all that follows, and is true for each of them. See ui->pointer for where.
bool ui_dragged(Ui *ui, Rect area, const char *id);
bool ui_holding(const Ui *ui, const char *id);
// Uses the wheel, and gives its notches.
float ui_wheel(Ui *ui, Rect area);
// Uses a press of that key.
bool ui_key(Ui *ui, const char *key);
// Uses any press or wheel that is left, so that it does not reach what lies behind. Call it after
// the area's own widgets.
void ui_block(Ui *ui, Rect area);
void ui_use_event(Ui *ui);
// Whether the event is a press of the left button or a touch in the area. It is not used up.
bool ui_pressed(const Ui *ui, Rect area);

// The keyboard. Up and Down go round the widgets between these two, unless the keys are another's.
void ui_focus_begin(Ui *ui, bool has_keys);
// True if it needs another frame.
bool ui_focus_end(Ui *ui);
// Counts a widget, and rings it if the keyboard is on it. That widget then asks for Enter, or for
// Left (-1) and Right (1), which uses them.
bool ui_focused(Ui *ui, Rect area, const char *name);
bool ui_focus_chosen(Ui *ui);
float ui_focus_steps(Ui *ui);

// Text.

typedef enum { TEXT_BODY, TEXT_MUTED, TEXT_SMALL, TEXT_STRONG, TEXT_TITLE, TEXT_CODE } TextRole;

// Pipit's words in the lesson's language. Buttons, tips, switches, headings and plots do this for
// their own. Labels and paragraphs do not, since they also show what people have typed.
GIVES_FORMAT(2) const char *ui_phrase(const Ui *ui, const char *english);
TextStyle ui_style(const Ui *ui, TextRole role);
// The same in another colour, or with another alignment.
TextStyle ui_tinted(const Ui *ui, TextRole role, Color color);
TextStyle ui_aligned(const Ui *ui, TextRole role, Align align);
float ui_text_width(const Ui *ui, const char *text, TextStyle style);
// One line, cut short with an ellipsis if it does not fit.
void ui_label(Ui *ui, Rect area, const char *text, TextStyle style);
// The same, cut from the left of `row` with a gap after it.
void ui_label_left(Ui *ui, Rect *row, const char *text, TextStyle style, float gap);
// Takes its own row. One that runs from right to left stands at the right.
void ui_paragraph(Ui *ui, const char *text, TextStyle style);
float ui_paragraph_height(const Ui *ui, const char *text, TextStyle style, float width);
// As many lines of a paragraph as fit in the area.
void ui_text_box(Ui *ui, Rect area, const char *text, TextStyle style);
// Shown while the pointer is over the area.
void ui_tip(Ui *ui, Rect area, const char *text);

// Widgets. Each is true when the user has just used or changed it.

typedef struct {
    const char *label, *tip; // either may be NULL
    Icon icon;
    bool lit;  // switched on, or the main thing to do
    bool flat; // no background until the pointer is over it
    bool disabled;
} ButtonLook;

typedef struct {
    double min, max, step; // a step of 0 is smooth
    double origin;         // steps count from here, and it is marked
} SliderRange;

// A raised box for things that float over others.
void ui_card(Ui *ui, Rect area);
// Dims the window, and gives a card in the middle of `room`, smaller than asked if it must be.
Rect ui_dialog(Ui *ui, Rect room, float width, float height);
bool ui_button(Ui *ui, Rect area, ButtonLook look);
float ui_button_width(const Ui *ui, ButtonLook look);
// Buttons as wide as their labels, cut from one end of `row`.
bool ui_button_left(Ui *ui, Rect *row, ButtonLook look);
bool ui_button_right(Ui *ui, Rect *row, ButtonLook look);
// One of several that wrap on to new rows. `row` starts zeroed.
bool ui_chip(Ui *ui, Rect *row, ButtonLook look);
// A switch at the right of the area, and the label, which may be NULL, at the left.
bool ui_toggle(Ui *ui, Rect area, const char *label, bool *on);
// A switch in its own row, with a line of help under its label.
bool ui_option(Ui *ui, const char *label, const char *help, bool *on);
// Side by side if they fit, or else one at a time between arrows.
bool ui_choice(Ui *ui, Rect area, const Name *choices, size_t count, size_t *chosen);
bool ui_slider(Ui *ui, Rect area, const char *id, SliderRange range, double *value);
// `steps` further on, rounded so that 0.1 + 0.2 is 0.3.
double slider_stepped(SliderRange range, double value, double steps);
// Shows `text` until it is clicked. Gives what was typed on Enter or a click elsewhere, or NULL.
const char *ui_field(Ui *ui, Rect area, const char *id, const char *text, Align align);
// The same, showing a hint while it is empty.
const char *ui_hinted_field(Ui *ui, Rect area, const char *id, const char *text, const char *hint);
// Starts typing in that field, with `text` selected.
void ui_field_focus(Ui *ui, const char *id, const char *text);
// What has been typed in it so far, or NULL if it does not have the keyboard.
const char *ui_field_draft(const Ui *ui, const char *id);
// Puts text in place of the selection of the field that is being typed in.
void ui_field_insert(Ui *ui, const char *text);
// A heading in its own row, which folds if `open` is not NULL. True while it is open.
bool ui_section(Ui *ui, const char *title, bool *open);
