#include "platform/audio/voice.h"

#include "base/maths.h"

typedef struct {
    const int16_t *samples;
    size_t frames;
    double position, step; // in frames
    double gains[2];
} Voice;

// There is one mixer in the process. Its thread owns each of these while that channel plays.
static Voice voices[VOICES];

static double sample_at(const Voice *voice, size_t frame, int side) {
    return frame < voice->frames ? voice->samples[2 * frame + (size_t)side] : 0;
}

// Writes over whatever the mixer took from the chunk.
static void resample(int channel, void *stream, int bytes, void *context) {
    (void)channel;
    Voice *voice = context;
    int16_t *out = stream;
    for (int frames = bytes / (int)(2 * sizeof *out); frames > 0; frames--) {
        size_t frame = (size_t)voice->position;
        for (int side = 0; side < 2; side++)
            *out++ = (int16_t)(voice->gains[side] * lerp(sample_at(voice, frame, side),
                                                         sample_at(voice, frame + 1, side),
                                                         voice->position - (double)frame));
        voice->position += voice->step;
    }
}

void voice_play(int channel, Mix_Chunk *chunk, Voicing voicing) {
    Mix_HaltChannel(channel); // which ends its last effect
    if (voicing.pitch == 1 && voicing.pan == 0) {
        Mix_PlayChannel(channel, chunk, 0);
        return;
    }
    voices[channel] = (Voice){.samples = (const int16_t *)(const void *)chunk->abuf,
                              .frames = chunk->alen / (2 * sizeof(int16_t)),
                              .step = voicing.pitch,
                              .gains = {lesser(1 - voicing.pan, 1), lesser(1 + voicing.pan, 1)}};
    int repeats = (int)(1 / voicing.pitch); // a lower sound lasts longer than its chunk
    Mix_RegisterEffect(channel, resample, NULL, &voices[channel]);
    if (Mix_PlayChannel(channel, chunk, repeats) < 0)
        Mix_UnregisterAllEffects(channel);
}
