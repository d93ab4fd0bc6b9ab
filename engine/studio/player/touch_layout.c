#include "studio/player/touch_layout.h"

#include "draw/rect.h"

enum { LARGEST_PITCH = 78, MARGIN = 14, COLUMNS = 2 };

// Shares of the distance from one button to the next.
#define DIAMETER 0.9F
#define REACH 0.72F

typedef struct {
    const char *name, *letter;
    PadControl control;
    Icon arrow;
    Point step;
} Direction;

enum { LEFT, RIGHT, UP, DOWN, DIRECTION_COUNT };

static const Direction DIRECTIONS[DIRECTION_COUNT] = {
    [LEFT] = {"left", "a", PAD_LEFT, ICON_LEFT, {-1, 0}},
    [RIGHT] = {"right", "d", PAD_RIGHT, ICON_RIGHT, {1, 0}},
    [UP] = {"up", "w", PAD_UP, ICON_UP, {0, -1}},
    [DOWN] = {"down", "s", PAD_DOWN, ICON_DOWN, {0, 1}},
};

// As it was written: "touch" is not among the buttons of an action that names only "mouse_left".
static bool game_names(const Rules *rules, Button button) {
    for (size_t i = 0; i < rules->actions.count; i++)
        for (size_t j = 0; j < rules->actions.items[i].button_count; j++)
            if (rules->actions.items[i].buttons[j] == button)
                return true;
    return false;
}

static bool is_later_players(const Action *action) {
    for (size_t i = 0; i < action->button_count; i++)
        if (button_pad(action->buttons[i]) > 1)
            return true;
    return false;
}

static bool goes(const Rules *rules, const Action *action, const Direction *direction) {
    Button first = action->buttons[0];
    bool by_letters = game_names(rules, button_named("a")) && game_names(rules, button_named("d"));
    bool by_key = first == button_named(direction->name) ||
                  (by_letters && first == button_named(direction->letter));
    return string_equal(action->name.text, direction->name) ||
           action_bound_to(action, button_on_pad(1, direction->control)) ||
           (by_key && !action_bound_to(action, button_named("space")));
}

typedef struct {
    const Action *directions[DIRECTION_COUNT], *others[MAX_TOUCH_BUTTONS - DIRECTION_COUNT];
    size_t other_count, count;
} Needs;

static void add_need(Needs *needs, const Rules *rules, const Action *action) {
    needs->count++;
    for (size_t i = 0; i < DIRECTION_COUNT; i++) {
        if (!needs->directions[i] && goes(rules, action, &DIRECTIONS[i])) {
            needs->directions[i] = action;
            return;
        }
    }
    if (needs->other_count < COUNT_OF(needs->others))
        needs->others[needs->other_count++] = action;
}

static Needs needs_of(const Rules *rules, bool later_players) {
    Needs needs = {0};
    for (size_t i = 0; i < rules->actions.count; i++) {
        const Action *action = &rules->actions.items[i];
        if (action->button_count && !action_bound_to(action, BUTTON_TOUCH) &&
            is_later_players(action) == later_players)
            add_need(&needs, rules, action);
    }
    return needs;
}

static void place(TouchLayout *layout, const Action *action, Icon arrow, Point centre,
                  float pitch) {
    float side = floorf(pitch * DIAMETER);
    Rect area = {floorf(centre.x - side / 2), floorf(centre.y - side / 2), side, side};
    layout->items[layout->count++] = (TouchButton){action, arrow, area};
}

// Left and right alone sit side by side. With up or down they make a cross.
static void place_directions(TouchLayout *layout, const Needs *needs, Rect room, float pitch) {
    bool cross = needs->directions[UP] || needs->directions[DOWN];
    float arm = pitch * (cross ? 0.72F : 0.55F);
    Point middle = {room.x + pitch / 2 + arm,
                    room.y + room.height - pitch / 2 - (needs->directions[DOWN] ? arm : 0)};
    for (size_t i = 0; i < DIRECTION_COUNT; i++) {
        Point step = DIRECTIONS[i].step;
        if (needs->directions[i])
            place(layout, needs->directions[i], DIRECTIONS[i].arrow,
                  (Point){middle.x + step.x * arm, middle.y + step.y * arm}, pitch);
    }
}

static void place_others(TouchLayout *layout, const Needs *needs, Rect room, float pitch) {
    for (size_t i = 0; i < needs->other_count; i++) {
        size_t row = i / COLUMNS, column = i % COLUMNS;
        Point centre = {room.x + room.width - pitch * ((float)column + 0.5F),
                        room.y + room.height - pitch * ((float)row + 0.5F)};
        place(layout, needs->others[i], ICON_NONE, centre, pitch);
    }
}

TouchLayout touch_layout(const Rules *rules, Rect stage) {
    TouchLayout layout = {0};
    if (game_names(rules, BUTTON_TOUCH)) // it has touch controls of its own
        return layout;
    Needs needs = needs_of(rules, false);
    if (needs.count == 0)
        needs = needs_of(rules, true);
    Rect room = rect_inset(stage, MARGIN, MARGIN);
    float pitch = fminf(LARGEST_PITCH, fminf(room.width / 4.6F, room.height / 4));
    place_directions(&layout, &needs, room, pitch);
    place_others(&layout, &needs, room, pitch);
    return layout;
}

const TouchButton *touch_button_at(const TouchLayout *layout, Point point) {
    const TouchButton *nearest = NULL;
    float least = REACH / DIAMETER;
    for (const TouchButton *button = layout->items; button < layout->items + layout->count;
         button++) {
        Point centre = rect_centre(button->area);
        float distance = hypotf(point.x - centre.x, point.y - centre.y) / button->area.width;
        if (distance < least) {
            least = distance;
            nearest = button;
        }
    }
    return nearest;
}
