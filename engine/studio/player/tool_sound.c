// Plays the game's sounds, at a volume that is remembered, and its rumbles.
#include "base/maths.h"
#include "files/user/memo.h"
#include "studio/player/sound.h"

#define MEMO "preferences"
static const SliderRange VOLUME = {.min = 0, .max = 1, .step = 0.1, .origin = 1};

typedef struct {
    double volume;
    bool muted, changed;
} Sound;

static void set_volume(Studio *studio, const Sound *sound) {
    studio->host->set_volume(studio->host->context, sound->muted ? 0 : sound->volume);
}

static const char *remembered(const Settings *memo, const char *name) {
    const char *value = settings_value(memo, name);
    return value ? value : "";
}

static void start(Studio *studio, void *state) {
    Sound *sound = state;
    Settings memo = {0};
    Error error;
    if (!memo_read(MEMO, &memo, &error))
        studio_show_error(studio, &error);
    double volume;
    sound->volume = number_parse(remembered(&memo, "volume"), &volume) ? clamp(volume, 0, 1) : 1;
    sound->muted = string_equal(remembered(&memo, "muted"), "true");
    ARRAY_FREE(&memo);
    set_volume(studio, sound);
}

static void remember(Studio *studio, void *state) {
    Sound *sound = state;
    if (!sound->changed)
        return;
    sound->changed = false;
    Setting values[] = {{{"volume"}, name_of(number_text(sound->volume).text)},
                        {{"muted"}, name_of(sound->muted ? "true" : "false")}};
    Error error;
    if (!memo_write(MEMO, &(Settings){values, COUNT_OF(values), 0}, &error))
        studio_show_error(studio, &error);
}

// A page is closed without warning, so this does not wait for the end.
static void update(Studio *studio, void *state, double seconds) {
    (void)seconds;
    if (!studio->ui.held)
        remember(studio, state);
}

static void change(Studio *studio, Sound *sound, double volume, bool muted) {
    *sound = (Sound){.volume = volume, .muted = muted, .changed = true};
    set_volume(studio, sound);
}

double sound_volume(const Studio *studio) {
    const Sound *sound = studio_state(studio, &tool_sound);
    return sound->muted ? 0 : sound->volume;
}

void sound_set_volume(Studio *studio, double volume) {
    change(studio, studio_state(studio, &tool_sound), volume, false);
}

static bool is_muted(Studio *studio, void *state) {
    (void)studio;
    return ((Sound *)state)->muted;
}

static void toggle_mute(Studio *studio, void *state) {
    Sound *sound = state;
    change(studio, sound, sound->volume, !sound->muted);
    session_notice(studio->session, "sound %s", sound->muted ? "off" : "on");
}

static void turn(Studio *studio, Sound *sound, double steps) {
    change(studio, sound, slider_stepped(VOLUME, sound->volume, steps), false);
    session_notice(studio->session, "volume %.0f%%", sound->volume * 100);
}

static void quieter(Studio *studio, void *state) {
    turn(studio, state, -1);
}

static void louder(Studio *studio, void *state) {
    turn(studio, state, 1);
}

static void effect(Studio *studio, void *state, const Effect *effect) {
    if (effect->kind == EFFECT_SOUND && !is_muted(studio, state))
        studio->host->play_sound(studio->host->context, effect->asset, effect->voicing);
    else if (effect->kind == EFFECT_RUMBLE && !session_status(studio->session)->replaying)
        studio->host->rumble(studio->host->context, effect->rumble);
}

static void panel(Studio *studio, void *state) {
    Sound *sound = state;
    Ui *ui = &studio->ui;
    ui_section(ui, "Sound", NULL);
    Rect row = ui_row(ui, UI_ROW);
    ui_label(ui, cut_left(&row, 80), "Volume", ui_style(ui, TEXT_BODY));
    SliderRange range = VOLUME;
    double volume = range.origin = sound->volume;
    if (ui_slider(ui, row, "sound volume", range, &volume))
        change(studio, sound, volume, false);
    bool muted = sound->muted;
    if (ui_toggle(ui, ui_row(ui, UI_ROW), "Mute", &muted))
        change(studio, sound, sound->volume, muted);
}

static const ToolKey KEYS[] = {
    {"m", "Mute", toggle_mute, ICON_MUTED, .lit = is_muted},
    {.key = "-", .help = "Quieter", .run = quieter},
    {.key = "=", .help = "Louder", .run = louder},
    {0},
};

const Tool tool_sound = {
    .order = 85,
    .state_size = sizeof(Sound),
    .start = start,
    .stop = remember,
    .update = update,
    .keys = KEYS,
    .effect = effect,
    .tab = VIEW_TAB,
    .panel = panel,
};
