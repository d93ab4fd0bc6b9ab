#include "base/file.h"

#include "base/os/file_system.h"

#include <errno.h>
#include <string.h>

static bool cannot(const char *verb, const char *path, Error *error) {
    return FAIL(error, "%s: cannot %s: %s", path, verb, strerror(errno));
}

static bool too_large(const char *path, size_t limit, Error *error) {
    return FAIL(error, "%s: larger than the limit of %g MB", path, (double)limit / MEBIBYTE);
}

bool file_read(const char *path, size_t limit, Text *text, Error *error) {
    if (file_info(path).size > limit)
        return too_large(path, limit, error);
    FILE *stream = file_system_open(path, "rb");
    if (!stream)
        return cannot("read", path, error);
    char chunk[16384];
    size_t total = 0, length;
    do {
        length = fread(chunk, 1, sizeof chunk, stream);
        text_add(text, chunk, length);
        total += length;
    } while (length == sizeof chunk && total <= limit);
    bool read = !ferror(stream) || cannot("read", path, error);
    fclose(stream);
    return read && (total <= limit || too_large(path, limit, error));
}

Text file_peek(const char *path, long offset, size_t size) {
    Text part = {.bytes = memory_zeroed(size + 1), .capacity = size + 1};
    FILE *stream = file_system_open(path, "rb");
    if (!stream)
        return part;
    if (fseek(stream, offset, offset < 0 ? SEEK_END : SEEK_SET) == 0)
        part.length = fread(part.bytes, 1, size, stream);
    fclose(stream);
    return part;
}

bool file_check_text(const char *name, const Text *text, Error *error) {
    const char *start = text_string(text);
    bool marked = string_starts_with(start, "\xFF\xFE") || string_starts_with(start, "\xFE\xFF");
    if (marked || (text->length >= 4 && ((!start[0] && start[1]) || (start[0] && !start[1]))))
        return FAIL(error, "%s: saved as UTF-16; save it as UTF-8", name);
    if (string_starts_with(start, "{\\rtf"))
        return FAIL(error, "%s: saved as rich text; save it as plain text", name);
    if (strlen(start) != text->length)
        return FAIL(error, "%s: not a text file", name);
    return true;
}

bool file_write(const char *path, const void *bytes, size_t length, Error *error) {
    FileWriter writer;
    if (!file_begin(&writer, path, error))
        return false;
    if (length)
        fwrite(bytes, 1, length, writer.stream);
    return file_commit(&writer, error);
}

bool file_set_aside(const char *path, Path *aside) {
    unsigned number = 1;
    do
        *aside = path_format("%s.damaged-%u", path, number++);
    while (file_info(aside->text).kind != FILE_MISSING);
    return file_system_replace(path, aside->text);
}

bool file_begin(FileWriter *writer, const char *path, Error *error) {
    *writer = (FileWriter){.path = path_format("%s", path)};
    FileInfo info = file_info(path);
    if (string_equal(path, "-")) {
        writer->stream = stdout;
    } else if (info.kind == FILE_SPECIAL || info.kind == FILE_FOLDER) {
        writer->stream = file_system_open(path, "wb"); // a pipe or a device cannot be replaced
    } else if (info.kind == FILE_REGULAR && !file_writable(path)) {
        errno = EACCES;
    } else {
        file_real_path(path, &writer->path); // replace what a link points to, and keep the link
        writer->stream = file_system_open_draft(writer->path.text, &writer->draft);
    }
    return writer->stream || cannot("write", path, error);
}

bool file_begin_log(FileWriter *writer, const char *path, Error *error) {
    *writer = (FileWriter){.path = path_format("%s", path)};
    writer->stream = string_equal(path, "-") ? stdout : file_system_open(path, "wb");
    return writer->stream || cannot("write", path, error);
}

static bool close_stream(FileWriter *writer) {
    FILE *stream = writer->stream;
    writer->stream = NULL;
    return !stream || stream == stdout || fclose(stream) == 0;
}

bool file_commit(FileWriter *writer, Error *error) {
    bool drafted = *writer->draft.text;
    if (fflush(writer->stream) == 0 && !ferror(writer->stream) &&
        (!drafted || file_system_sync(writer->stream)) && close_stream(writer) &&
        (!drafted || file_system_replace(writer->draft.text, writer->path.text)))
        return true;
    cannot("write", writer->path.text, error);
    file_discard(writer);
    return false;
}

void file_discard(FileWriter *writer) {
    close_stream(writer);
    if (*writer->draft.text)
        file_system_remove(writer->draft.text);
}

StringList folder_list(const char *path) {
    StringList names = {0};
    file_system_list(path, &names);
    string_list_sort(&names);
    return names;
}

bool folder_create(const char *path, Error *error) {
    if (file_info(path).kind == FILE_FOLDER)
        return true;
    Path parent = path_folder(path);
    if (strlen(parent.text) < strlen(path) && !folder_create(parent.text, error))
        return false;
    int cause = file_system_make_folder(path) ? 0 : errno;
    // Another copy of Pipit may have just made it.
    return file_info(path).kind == FILE_FOLDER ||
           FAIL(error, "%s: cannot create: %s", path, strerror(cause));
}

Path folder_of_program(void) {
    return path_folder(file_of_program().text);
}

Path file_unused_path(const char *stem, unsigned first, const char *ending) {
    Path path;
    do
        path = path_format("%s-%u%s", stem, first++, ending);
    while (file_info(path.text).kind != FILE_MISSING);
    return path;
}

Path folder_for_captures(void) {
    return path_join(folder_for_user().text, "captures");
}
