#include "platform/audio/audio.h"

#include "base/file.h"
#include "base/maths.h"
#include "base/os/system.h"
#include "files/sound_encoding.h"
#include "platform/audio/allocation_limit.h"
#include "platform/audio/voice.h"

#include <SDL.h>
#include <math.h>

enum { BUFFER_SAMPLES = 512 };
// A sound that many things set off within this many seconds plays once, rather than deafeningly.
#define SAME_MOMENT 0.004
// A compressed file larger than this is some seconds long.
enum { LARGEST_EFFECT = 64 * 1024 };
// These are for effects, which are held decoded. Music is decoded as it plays.
enum { MAX_MINUTES = 5, MAX_MINUTES_IN_ALL = 30 };

static void say_nothing(const char *file, int line, const char *function, int code,
                        const char *format, ...) {
    (void)file, (void)line, (void)function, (void)code, (void)format;
}

// On a machine with no sound card, ALSA would fill the terminal with its search for one.
static void hush_alsa(void) {
    void *alsa = SDL_LoadObject("libasound.so.2"); // never unloaded, or it would forget
    void *address = alsa ? SDL_LoadFunction(alsa, "snd_lib_error_set_handler") : NULL;
    int (*set_handler)(void (*)(const char *, int, const char *, int, const char *, ...)) = NULL;
    memcpy(&set_handler, &address, sizeof set_handler);
    if (set_handler)
        set_handler(say_nothing);
}

static bool open_device(void) {
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0)
        return false;
    // Whatever the card has, sounds are held in this form, and SDL converts the mix.
    if (Mix_OpenAudioDevice(SAMPLES_A_SECOND, MIX_DEFAULT_FORMAT, 2, BUFFER_SAMPLES, NULL, 0) == 0)
        return true;
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    return false;
}

// Nothing can be decoded without a device, so where there is none a dummy stands in.
void audio_start(Audio *audio) {
    if (audio->started)
        return;
    audio->started = true;
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    hush_alsa();
    audio->open = !audio->silent && open_device();
    if (!audio->open) {
        audio->silent = true;
        SDL_setenv("SDL_AUDIODRIVER", "dummy", true);
        audio->open = open_device();
    }
    if (audio->open)
        Mix_AllocateChannels(VOICES);
}

static void stop_music(Music *music) {
    if (music->stream)
        Mix_FreeMusic(music->stream);
    music->stream = NULL;
    text_free(&music->bytes);
}

void audio_reset(Audio *audio, const Assets *assets) {
    stop_music(&audio->music);
    audio->music.id = 0;
    for (size_t i = 0; i < audio->sounds.count; i++)
        Mix_FreeChunk(audio->sounds.items[i].chunk);
    ARRAY_FREE(&audio->sounds);
    audio->assets = assets;
    audio->seconds = 0;
    audio->fault.raised = false;
}

void audio_close(Audio *audio) {
    audio_reset(audio, NULL);
    if (!audio->open)
        return;
    Mix_CloseAudio();
    Mix_Quit();
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
}

// NULL unless it is a sound whose file is there.
static const Asset *sound_asset(Audio *audio, AssetId id) {
    const Asset *asset = audio->assets ? assets_get(audio->assets, id) : NULL;
    if (!asset || asset->kind != ASSET_SOUND || !*asset->path)
        return NULL;
    audio_start(audio);
    return audio->open ? asset : NULL;
}

static SDL_RWops *reader(const Text *bytes) {
    return SDL_RWFromConstMem(bytes->bytes, (int)bytes->length);
}

static bool undecoded(const Asset *asset, const Text *bytes, Error *error) {
    const char *encoding = sound_rare_encoding(bytes);
    if (encoding)
        return FAIL(error, "%s: cannot play %s; " SOUND_ENCODING_ADVICE, asset->name, encoding);
    return FAIL(error, "%s: the sound is damaged (%s)", asset->name, Mix_GetError());
}

// Negative if the file makes no sense.
static double length_in_seconds(const Text *bytes) {
    SDL_AudioSpec spec;
    Uint8 *samples = NULL;
    Uint32 size = 0;
    if (string_starts_with(bytes->bytes, "RIFF")) {
        if (!SDL_LoadWAV_RW(reader(bytes), true, &spec, &samples, &size))
            return -1;
        SDL_FreeWAV(samples);
        return 8.0 * size / SDL_AUDIO_BITSIZE(spec.format) / spec.channels / spec.freq;
    }
    Mix_Music *stream = Mix_LoadMUS_RW(reader(bytes), true);
    double seconds = stream ? 0 : -1;
#if SDL_MIXER_VERSION_ATLEAST(2, 6, 0)
    seconds = stream ? Mix_MusicDuration(stream) : seconds;
#endif
    Mix_FreeMusic(stream);
    return seconds;
}

// The mixer gathers the samples in pieces, and then copies them into one.
static size_t bytes_to_decode(double seconds) {
    return (size_t)(2.1 * seconds * SAMPLES_A_SECOND * 2 * sizeof(int16_t));
}

// A compressed file may claim to be shorter than it is, so its memory is limited too.
static Mix_Chunk *load_chunk(const Text *bytes, double *seconds) {
    bool compressed = !string_starts_with(bytes->bytes, "RIFF");
    allocation_limit_begin(compressed ? bytes_to_decode(60 * MAX_MINUTES) : SIZE_MAX);
    Mix_Chunk *chunk = Mix_LoadWAV_RW(reader(bytes), true);
    if (!allocation_limit_end())
        *seconds = INFINITY;
    else if (chunk)
        *seconds = chunk->alen / (2.0 * sizeof(int16_t) * SAMPLES_A_SECOND);
    return chunk;
}

static bool check_length(const Asset *asset, double seconds, double others, Error *error) {
    if (seconds > 60 * MAX_MINUTES)
        return FAIL(error, "%s: longer than the limit of %d minutes for a sound that is not music",
                    asset->name, MAX_MINUTES);
    return others + seconds <= 60 * MAX_MINUTES_IN_ALL ||
           FAIL(error, "%s: the game's sounds are past the limit of %d minutes in all", asset->name,
                MAX_MINUTES_IN_ALL);
}

static bool decode(Audio *audio, Sound *sound, const Asset *asset, const Text *bytes,
                   Error *error) {
    double seconds = length_in_seconds(bytes), others = audio->seconds - sound->seconds;
    if (!check_length(asset, seconds, others, error))
        return false;
    Mix_Chunk *chunk = seconds >= 0 ? load_chunk(bytes, &seconds) : NULL;
    if (!check_length(asset, seconds, others, error)) {
        Mix_FreeChunk(chunk);
        return false;
    }
    if (!chunk)
        return undecoded(asset, bytes, error);
    Mix_FreeChunk(sound->chunk);
    sound->chunk = chunk;
    sound->seconds = seconds;
    audio->seconds = others + seconds;
    return true;
}

static void refresh(Audio *audio, Sound *sound, const Asset *asset) {
    sound->version = asset->version;
    Text bytes = {0};
    Error error;
    if (!assets_read(asset, &bytes, &error) || !decode(audio, sound, asset, &bytes, &error))
        *fault_raise(&audio->fault) = error;
    text_free(&bytes);
}

// NULL if there is nothing to play.
static Sound *sound_of(Audio *audio, AssetId id) {
    const Asset *asset = sound_asset(audio, id);
    while (asset && audio->sounds.count <= id)
        *ARRAY_PUSH(&audio->sounds) = (Sound){0};
    if (id >= audio->sounds.count)
        return NULL;
    Sound *sound = &audio->sounds.items[id];
    if (asset && sound->version != asset->version)
        refresh(audio, sound, asset);
    return sound->chunk ? sound : NULL;
}

bool audio_prepare(Audio *audio, AssetId sound) {
    const Asset *asset = sound_asset(audio, sound);
    if (!asset || sound == audio->music.id)
        return false;
    FileInfo file = file_info(asset->path); // one in a pack has no size
    bool brief = file.size && file.size <= LARGEST_EFFECT;
    return (brief || string_ends_with_any_case(asset->path, ".wav")) && sound_of(audio, sound);
}

static int mixer_volume(double volume) {
    return (int)(clamp(volume, 0, 1) * MIX_MAX_VOLUME + 0.5);
}

void audio_play(Audio *audio, AssetId id, Voicing voicing) {
    Sound *sound = sound_of(audio, id);
    int level = mixer_volume(voicing.volume * (1 - audio->quietness));
    double now = system_seconds();
    if (!sound || audio->silent || level == 0 || now - sound->began < SAME_MOMENT)
        return;
    sound->began = now;
    int voice = Mix_GroupAvailable(-1);
    voice = voice >= 0 ? voice : Mix_GroupOldest(-1);
    voice = voice >= 0 ? voice : 0; // they have all just ended
    Mix_Volume(voice, level);
    voice_play(voice, sound->chunk, voicing);
}

// The mixer streams few kinds of WAV, where SDL decodes more, such as ADPCM, all at once.
static bool decode_to_plain_wav(Text *bytes) {
    SDL_AudioSpec spec;
    Uint8 *samples;
    Uint32 size;
    if (!SDL_LoadWAV_RW(reader(bytes), true, &spec, &samples, &size))
        return false;
    Uint32 bits = SDL_AUDIO_BITSIZE(spec.format), frame = spec.channels * bits / 8;
    Uint32 tag = SDL_AUDIO_ISFLOAT(spec.format) ? 3 : 1, rate = (Uint32)spec.freq;
    const Uint32 header[] = {SDL_FOURCC('R', 'I', 'F', 'F'),
                             size + 36,
                             SDL_FOURCC('W', 'A', 'V', 'E'),
                             SDL_FOURCC('f', 'm', 't', ' '),
                             16,
                             tag | (Uint32)spec.channels << 16U,
                             rate,
                             rate * frame,
                             frame | bits << 16U,
                             SDL_FOURCC('d', 'a', 't', 'a'),
                             size};
    text_clear(bytes);
    for (size_t i = 0; i < COUNT_OF(header); i++)
        text_add(bytes, &(Uint32){SDL_SwapLE32(header[i])}, sizeof(Uint32));
    text_add(bytes, samples, size);
    SDL_FreeWAV(samples);
    return true;
}

static Mix_Music *open_stream(Text *bytes) {
    Mix_Music *stream = Mix_LoadMUS_RW(reader(bytes), true);
    bool retry = !stream && string_starts_with(bytes->bytes, "RIFF") && decode_to_plain_wav(bytes);
    return retry ? Mix_LoadMUS_RW(reader(bytes), true) : stream;
}

static void load_music(Audio *audio, const Asset *asset) {
    Text bytes = {0};
    Error error;
    Mix_Music *stream = NULL;
    if (assets_read(asset, &bytes, &error) && !(stream = open_stream(&bytes)))
        undecoded(asset, &bytes, &error);
    if (!stream) {
        *fault_raise(&audio->fault) = error;
        text_free(&bytes);
        return;
    }
    stop_music(&audio->music);
    audio->music.stream = stream;
    audio->music.bytes = bytes;
}

void audio_follow_music(Audio *audio, AssetId music, double volume, bool paused) {
    const Asset *asset = sound_asset(audio, music);
    Music *playing = &audio->music;
    if (music != playing->id)
        stop_music(playing);
    if (asset && (music != playing->id || asset->version != playing->version)) {
        playing->version = asset->version;
        load_music(audio, asset);
    }
    playing->id = music;
    if (!playing->stream)
        return;
    int level = mixer_volume(volume * (1 - audio->quietness));
    bool heard = !paused && !audio->silent && level > 0;
    if (Mix_VolumeMusic(-1) != level)
        Mix_VolumeMusic(level);
    if (heard && !Mix_PlayingMusic())
        Mix_PlayMusic(playing->stream, -1);
    else if (heard && Mix_PausedMusic())
        Mix_ResumeMusic();
    else if (!heard && !Mix_PausedMusic())
        Mix_PauseMusic();
}

void audio_set_volume(Audio *audio, double volume) {
    audio->quietness = 1 - clamp(volume, 0, 1);
    if (audio->open && volume <= 0)
        Mix_HaltChannel(-1);
}
