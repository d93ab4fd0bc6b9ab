// The ustar format of POSIX, with no owner and a fixed date.
#include "runtime/export/export_parts.h"

#include <string.h>

#define ZLIB_CONST
#include <zlib.h>

enum { BLOCK = 512, YEAR_2000 = 946728000, GZIP_WRAPPER = 16, MEMORY_LEVEL = 8 };

typedef struct {
    char name[100], mode[8], owner[8], group[8], size[12], time[12], checksum[8], type;
    char link[100], magic[6], version[2], owner_name[32], group_name[32], device[16];
    char prefix[155], padding[12];
} TarHeader;

_Static_assert(sizeof(TarHeader) == BLOCK, "a header is one block");

static const char EMPTY_BLOCK[BLOCK];

static unsigned sum_of(const TarHeader *header) {
    unsigned sum = 0;
    for (size_t i = 0; i < sizeof *header; i++)
        sum += ((const unsigned char *)header)[i];
    return sum;
}

void export_tar_add(Text *tar, const char *name, const Text *bytes, bool executable) {
    TarHeader header = {.owner = "0000000", .group = "0000000", .type = '0', .magic = "ustar"};
    memset(header.version, '0', sizeof header.version);
    memset(header.checksum, ' ', sizeof header.checksum);
    string_format(header.prefix, sizeof header.prefix, "%s", path_folder(name).text);
    string_format(header.name, sizeof header.name, "%s", path_name(name));
    string_format(header.mode, sizeof header.mode, "0000%s", executable ? "755" : "644");
    string_format(header.size, sizeof header.size, "%011llo", (unsigned long long)bytes->length);
    string_format(header.time, sizeof header.time, "%011o", (unsigned)YEAR_2000);
    string_format(header.checksum, sizeof header.checksum, "%06o", sum_of(&header));
    text_add(tar, &header, sizeof header);
    text_add(tar, text_string(bytes), bytes->length);
    text_add(tar, EMPTY_BLOCK, -bytes->length % BLOCK);
}

void export_tar_finish(Text *tar, Text *gzipped) {
    text_add(tar, EMPTY_BLOCK, BLOCK);
    text_add(tar, EMPTY_BLOCK, BLOCK);
    z_stream stream = {.next_in = (const Bytef *)tar->bytes, .avail_in = (uInt)tar->length};
    deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, MAX_WBITS + GZIP_WRAPPER, MEMORY_LEVEL,
                 Z_DEFAULT_STRATEGY);
    stream.avail_out = (uInt)deflateBound(&stream, stream.avail_in);
    Bytef *room = stream.next_out = memory_zeroed(stream.avail_out);
    deflate(&stream, Z_FINISH);
    text_add(gzipped, room, stream.total_out);
    deflateEnd(&stream);
    memory_free(room);
}
