// The widgets of the pause menu. They are large enough for a finger, and one of them has the focus,
// which the arrows or a gamepad move, and which follows the pointer.
#pragma once

#include "draw/ui/ui.h"

enum { ITEM_HEIGHT = 40 };

typedef enum { NAV_NONE, NAV_UP, NAV_DOWN, NAV_LEFT, NAV_RIGHT, NAV_CHOOSE, NAV_BACK } Nav;

// Zeroed, the first row has the focus.
typedef struct {
    size_t row, column;
    size_t rows; // so far in this pass
    Nav nav;     // what this pass's event asks for
    bool moved;  // by a key, and has yet to be scrolled into view
    Scroll scroll;
} MenuFocus;

// The items go between these, in a column that scrolls.
void items_begin(Ui *ui, MenuFocus *focus, Rect area);
void items_end(Ui *ui, MenuFocus *focus);

// Each takes a row, and is true when it has been chosen or changed.
bool item_button(Ui *ui, MenuFocus *focus, Icon icon, const char *label);
bool item_toggle(Ui *ui, MenuFocus *focus, Icon icon, const char *label, bool *on);
bool item_slider(Ui *ui, MenuFocus *focus, Icon icon, const char *label, double *share);
// A label and two cells. It gives the cell that was chosen, or NOT_FOUND.
size_t item_cells(Ui *ui, MenuFocus *focus, const char *label, const char *const cells[2]);
// Where those cells lie in a row.
Rect item_cell_area(Rect row, size_t column);
