// The start and the end of a pass, and the tip that is drawn over everything.
#include "base/maths.h"
#include "draw/ui/ui.h"

#define NOWHERE ((Point){-1e9F, -1e9F})
enum { TIP_WIDTH = 300, TIP_PADDING = 8, SWIPE_SLOP = 8 };

static bool ends_typing(const Ui *ui) {
    return event_is_pointer_press(&ui->event) && !rect_holds(ui->edit.area, ui->pointer);
}

static void follow_swipe(Ui *ui) {
    float across = fabsf(ui->pointer.x - ui->swipe_from.x);
    float down = fabsf(ui->pointer.y - ui->swipe_from.y);
    if (event_is_pointer_press(&ui->event)) {
        ui->swipe = ui->event.button == BUTTON_TOUCH ? SWIPE_UNSURE : SWIPE_NONE;
        ui->swipe_from = ui->pointer;
    } else if (event_is_release(&ui->event)) {
        ui->swipe = SWIPE_NONE;
    } else if (ui->swipe == SWIPE_UNSURE && fmaxf(across, down) > SWIPE_SLOP) {
        ui->swipe = down > across ? SWIPE_UP_OR_DOWN : SWIPE_ACROSS;
    }
}

void ui_start(Ui *ui, DrawList *list, const UiEvent *event) {
    ui->list = list;
    ui->drawing = !event;
    ui->event = event ? *event : (UiEvent){.kind = UI_NOTHING};
    ui->pointer_was = ui->pointer;
    if (event_has_pointer(&ui->event))
        ui->pointer = ui->event.at;
    else if (ui->event.kind == UI_LEAVE && !ui->held)
        ui->pointer = NOWHERE;
    follow_swipe(ui);
    if (ui->event.kind == UI_MOVE)
        ui->scrolling = false;
    if (ui->event.kind == UI_BLUR || (ui->event.kind == UI_DOWN && event_is_primary(&ui->event)))
        ui->held = 0;
    // This is settled first, because a widget that comes before the field may use the press.
    ui->ended.id = 0;
    if (ui->edit.id && ends_typing(ui)) {
        ui->ended = ui->edit;
        ui->edit.id = 0;
    }
    ui->edit.seen = ui->covered = false;
    ui->tip[0] = '\0';
    ui->depth = 0;
    ui->columns[0] = (UiColumn){ui->bounds, ui->bounds, ui->bounds.y};
    ui_restore_view(ui);
}

static void draw_tip(Ui *ui) {
    TextStyle style = ui_style(ui, TEXT_BODY);
    Rect room = rect_inset(ui->bounds, UI_GAP, UI_GAP), over = ui->tip_area;
    float width = fminf(ceilf(ui_text_width(ui, ui->tip, style)) + 1,
                        fminf(TIP_WIDTH, room.width - 2 * TIP_PADDING));
    Rect card = {0, over.y + over.height + UI_GAP, width + 2 * TIP_PADDING,
                 ui_paragraph_height(ui, ui->tip, style, width) + TIP_PADDING};
    card.x = floorf((float)clamp(rect_centre(over).x - card.width / 2, room.x,
                                 room.x + room.width - card.width));
    if (card.y + card.height > room.y + room.height)
        card.y = fmaxf(over.y - UI_GAP - card.height, room.y);
    ui_restore_view(ui);
    draw_rect(ui->list, card, UI_RADIUS, ui->theme->hover);
    ui_text_box(ui, rect_inset(card, TIP_PADDING, TIP_PADDING / 2.0F), ui->tip, style);
}

bool ui_finish(Ui *ui) {
    if (ui->drawing && *ui->tip && !ui->held && !ui->edit.id)
        draw_tip(ui);
    if (!ui->edit.seen)
        ui->edit.id = 0;
    // The widget that was pressed may have gone since.
    bool released = event_is_release(&ui->event);
    if (ui->held && (released || ui->event.kind == UI_MOVE))
        ui_use_event(ui);
    if (released)
        ui->held = 0;
    return !ui->drawing && ui->event.kind == UI_NOTHING;
}
