#include "files/pack/pack.h"

#include <time.h>
#include <zip.h>

struct PackWriter {
    zip_source_t *output;
    zip_t *zip;
    ARRAY(Text) files; // libzip reads them only at the end
    size_t total;
};

PackWriter *pack_begin(void) {
    PackWriter *writer = NEW(PackWriter);
    writer->output = memory_checked(zip_source_buffer_create(NULL, 0, 0, NULL));
    writer->zip = memory_checked(zip_open_from_source(writer->output, ZIP_TRUNCATE, NULL));
    zip_source_keep(writer->output);
    return writer;
}

static bool is_compressed(const char *name) {
    static const char *const ENDINGS[] = {".png", ".jpg", ".jpeg", ".ogg", ".mp3", NULL};
    return string_ends_with_one_of(name, ENDINGS);
}

// A zip holds local times, so this is the same date in every zone.
static time_t fixed_date(void) {
    return mktime(&(struct tm){.tm_year = 100, .tm_mday = 1, .tm_hour = 12, .tm_isdst = -1});
}

bool pack_add(PackWriter *writer, const char *name, Text *bytes, Error *error) {
    Text file = *ARRAY_PUSH(&writer->files) = *bytes;
    *bytes = (Text){0};
    writer->total += file.length;
    if (writer->total > MAX_PACK_BYTES)
        return FAIL(error, "the game is larger than a pack's limit of %zu MB",
                    MAX_PACK_BYTES / MEBIBYTE);
    zip_source_t *source =
        memory_checked(zip_source_buffer(writer->zip, file.bytes, file.length, 0));
    zip_int64_t added = zip_file_add(writer->zip, name, source, ZIP_FL_ENC_GUESS);
    if (added < 0) {
        zip_source_free(source);
        return FAIL(error, "%s: cannot pack: %s", name, zip_strerror(writer->zip));
    }
    zip_uint64_t index = (zip_uint64_t)added;
    zip_file_set_mtime(writer->zip, index, fixed_date(), 0);
    zip_set_file_compression(writer->zip, index,
                             is_compressed(name) ? ZIP_CM_STORE : ZIP_CM_DEFLATE, 6);
    return true;
}

bool pack_add_program(PackWriter *writer, const char *name, Text *bytes, Error *error) {
    enum { EXECUTABLE_FILE = 0100755 };
    if (!pack_add(writer, name, bytes, error))
        return false;
    zip_file_set_external_attributes(writer->zip, writer->files.count - 1, 0, ZIP_OPSYS_UNIX,
                                     (zip_uint32_t)EXECUTABLE_FILE << 16U);
    return true;
}

bool pack_finish(PackWriter *writer, Text *zip, Error *error) {
    if (zip_close(writer->zip) != 0)
        return FAIL(error, "cannot pack: %s", zip_strerror(writer->zip));
    writer->zip = NULL;
    char chunk[65536];
    zip_int64_t length = zip_source_open(writer->output);
    while (length >= 0 && (length = zip_source_read(writer->output, chunk, sizeof chunk)) > 0)
        text_add(zip, chunk, (size_t)length);
    zip_source_close(writer->output);
    return length == 0 ||
           FAIL(error, "cannot pack: %s", zip_error_strerror(zip_source_error(writer->output)));
}

void pack_writer_free(PackWriter *writer) {
    if (writer->zip)
        zip_discard(writer->zip);
    zip_source_free(writer->output);
    for (size_t i = 0; i < writer->files.count; i++)
        text_free(&writer->files.items[i]);
    ARRAY_FREE(&writer->files);
    memory_free(writer);
}
