// Finds the script in the input as a pack, which must be inside it, and reads every file.
#include "files/locate.h"

#include <stdlib.h>
#include <string.h>

static void read_all(const char *folder) {
    StringList names = folder_names(folder);
    for (size_t i = 0; i < names.count; i++) {
        Path path;
        Text bytes = {0};
        if (folder_find_any(folder, names.items[i], &path, &(Error){0}) != LOOKUP_FOUND)
            continue;
        if (!path_is_inside(path.text, folder))
            abort();
        if (folder_kind(path.text) == FILE_FOLDER)
            read_all(path.text);
        else
            folder_read(path.text, MEBIBYTE, &bytes, &(Error){0});
        text_free(&bytes);
    }
    string_list_free(&names);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Error error;
    Path pack, script;
    FILE *file = fopen("input.zip", "wb"); // file_write would wait for the disk
    if (!file || fwrite(data, 1, size, file) != size || fclose(file) != 0 ||
        !file_real_path("input.zip", &pack))
        abort();
    if (locate_game(pack.text, NULL, &script, &error) &&
        (!path_is_inside(script.text, pack.text) || strstr(script.text, "/../")))
        abort();
    read_all(pack.text);
    return 0;
}
