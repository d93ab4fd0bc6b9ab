// What a script declared, as plain data. A reload replaces all of it; the World is what stays.
#pragma once

#include "sim/button.h"
#include "sim/camera.h"
#include "sim/map/layout.h"
#include "sim/pipes.h"
#include "sim/scenery.h"

// An index into Rules.events. The engine's own come first, then actions and the script's events.
typedef size_t EventId;

enum {
    EVENT_ENTER,
    EVENT_EXIT,
    EVENT_TICK,
    EVENT_DRAW,
    EVENT_BACKDROP,
    EVENT_HIT,
    EVENT_PASS,
    EVENT_RELEASE,
    EVENT_POINTER,
    EVENT_RECEIVE,
    ENGINE_EVENT_COUNT,
};

enum { MAX_BINDINGS = 12 };

typedef struct {
    Name name;
    EventId event;
    Button buttons[MAX_BINDINGS];
    size_t button_count;
    double cooldown_ms;
    bool repeats; // while held, at the cooldown's pace
} Action;

typedef struct {
    Name name;
    bool round;       // a round is being played for as long as the game is in such states
    uint32_t handles; // a bit for each of the engine's events that has a handler here
} State;

struct Rules {
    const char *title;
    double width, height, tick_rate;
    double pixels_per_metre; // 0 if the game has no scale
    Vector origin;           // from which heights and distances are measured, if `has_origin`
    bool has_origin;
    Color background;
    bool pixelated;
    INDEXED_ARRAY(Name) events;
    ARRAY(Action) actions;
    INDEXED_ARRAY(State) states; // never empty; the game starts in the first
    INDEXED_ARRAY(BodyKind) kinds;
    ARRAY(Layer) layers;
    INDEXED_ARRAY(Sprite) sprites; // by image
    Layout layout;
    CameraOptions camera;
    bool has_pipes;
    PipeOptions pipes;
    bool has_seed; // the script chose the seed itself
    uint64_t seed;
};

// NULL if the image was not declared as one.
const Sprite *rules_sprite(const Rules *rules, AssetId image);
// Times round up to whole ticks.
Tick rules_ticks(const Rules *rules, double milliseconds);
bool action_bound_to(const Action *action, Button button);
