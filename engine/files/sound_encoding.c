#include "files/sound_encoding.h"

#include "base/format/bytes.h"

// A WAV's format tags. Those below FLOAT are plain samples and Microsoft's ADPCM.
enum { FLOAT = 3, A_LAW = 6, MU_LAW = 7, IMA_ADPCM = 0x11, GSM = 0x31 };
enum { MP3 = 0x55, EXTENSIBLE = 0xFFFE };

static const char *in_wav(const Text *bytes) {
    uint64_t chunk = 12;
    while (chunk < bytes->length && !bytes_match(bytes, chunk, "fmt "))
        chunk += 8 + (bytes_little_endian(bytes, chunk + 4, 4) + 1) / 2 * 2;
    uint64_t tag = bytes_little_endian(bytes, chunk + 8, 2),
             bits = bytes_little_endian(bytes, chunk + 22, 2);
    tag = tag == EXTENSIBLE ? bytes_little_endian(bytes, chunk + 32, 2) : tag;
    if (bits == 64)
        return tag == FLOAT ? "a 64-bit float WAV" : "a 64-bit WAV";
    if (tag <= FLOAT || tag == A_LAW || tag == MU_LAW || tag == IMA_ADPCM)
        return NULL;
    return tag == MP3 ? "MP3 in a WAV file" : tag == GSM ? "GSM in a WAV file" : "a compressed WAV";
}

// The first packet follows the first page's header and its table of segments.
static const char *in_ogg(const Text *bytes) {
    static const char *const CODECS[][2] = {{"\177FLAC", "FLAC in an Ogg file"},
                                            {"OpusHead", "Opus in an Ogg file"},
                                            {"Speex", "Speex in an Ogg file"},
                                            {"\200theora", "a video in an Ogg file"}};
    uint64_t packet = 27 + bytes_little_endian(bytes, 26, 1);
    for (size_t i = 0; i < COUNT_OF(CODECS); i++)
        if (bytes_match(bytes, packet, CODECS[i][0]))
            return CODECS[i][1];
    return NULL;
}

const char *sound_rare_encoding(const Text *bytes) {
    return bytes_match(bytes, 0, "RIFF")   ? in_wav(bytes)
           : bytes_match(bytes, 0, "OggS") ? in_ogg(bytes)
                                           : NULL;
}
