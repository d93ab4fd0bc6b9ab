#include "sim/rules.h"

Tick rules_ticks(const Rules *rules, double milliseconds) {
    // The margin keeps a time such as 1000 / 60 * 3 from becoming 4 ticks through rounding.
    double ticks = milliseconds * rules->tick_rate / 1000 - 1e-9;
    return (Tick)ticks + ((double)(Tick)ticks < ticks); // ceil may be a call
}

bool action_bound_to(const Action *action, Button button) {
    for (size_t i = 0; i < action->button_count; i++)
        if (button_matches(action->buttons[i], button))
            return true;
    return false;
}

const Sprite *rules_sprite(const Rules *rules, AssetId image) {
    size_t index = hash_index_find(&rules->sprites.index, image);
    return index == NOT_FOUND ? NULL : &rules->sprites.items[index];
}
