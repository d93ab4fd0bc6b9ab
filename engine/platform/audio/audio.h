// Sound effects and music. Each file is decoded when it is first wanted and again when it changes;
// if the new one is broken, the old sound stays. With no sound device all this goes on in silence.
#pragma once

#include "files/assets.h"
#include "platform/fault.h"

#include <SDL_mixer.h>

typedef struct {
    Mix_Chunk *chunk; // NULL if it has never been whole
    uint32_t version; // of the asset when it was last tried
    double began;     // when it was last played
    double seconds;
} Sound;

typedef struct {
    AssetId id; // what is wanted, even if it is broken
    uint32_t version;
    Mix_Music *stream;
    Text bytes; // which it is decoded from as it plays
} Music;

// Zeroed, it is ready, and has no sounds until audio_reset gives it some assets.
typedef struct {
    const Assets *assets;
    bool started, open, silent;
    double quietness;    // 1 less the volume
    ARRAY(Sound) sounds; // by AssetId
    double seconds;      // of them all
    Music music;
    Fault fault;
} Audio;

// Opens the device, if that has not been done. Playing a sound does it too.
void audio_start(Audio *audio);
void audio_close(Audio *audio);
// Stops and forgets every sound, and goes on with other assets, which may be NULL.
void audio_reset(Audio *audio, const Assets *assets);

// Decodes a sound ahead of its use, unless it is so long that it is probably music. False
// unless it is then ready.
bool audio_prepare(Audio *audio, AssetId sound);
void audio_play(Audio *audio, AssetId id, Voicing voicing);
// Call it on every frame with what should be heard; 0 is nothing.
void audio_follow_music(Audio *audio, AssetId music, double volume, bool paused);
void audio_set_volume(Audio *audio, double volume);
