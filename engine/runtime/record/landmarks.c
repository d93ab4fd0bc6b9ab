#include "runtime/record/landmarks.h"

#include "files/locate.h"

#include <string.h>

Landmarks landmarks_for(const char *recording_path) {
    Path shipped = path_format("%s", locate_shipped()), saves = folder_for_user(), here = {""};
    file_real_path(path_folder(recording_path).text, &here);
    file_real_path(folder_for_user().text, &saves);
    return (Landmarks){{
        {"$PIPIT/", shipped},
        {"$SAVES/", saves},
        {"$HERE/", here},
        {"$HOME/", folder_of_home()},
    }};
}

// The deepest folder that holds the path is used, since that leaves the least of it to be stored.
Path landmarks_shorten(const Landmarks *landmarks, const char *path) {
    Path shortest = path_format("%s", path);
    size_t nearest = 1;
    for (size_t i = 0; i < COUNT_OF(landmarks->items); i++) {
        const char *folder = landmarks->items[i].folder.text;
        size_t length = strlen(folder);
        if (length <= nearest || !(path_is_inside(path, folder) || string_equal(path, folder)))
            continue;
        nearest = length;
        shortest = path_format("%s%s", landmarks->items[i].mark, path_relative(path, folder));
        if (locate_is_shipped(path))
            break;
    }
    return shortest;
}

Path landmarks_expand(const Landmarks *landmarks, const char *stored) {
    for (size_t i = 0; i < COUNT_OF(landmarks->items); i++) {
        const char *mark = landmarks->items[i].mark;
        if (string_starts_with(stored, mark))
            return path_format("%s/%s", landmarks->items[i].folder.text, stored + strlen(mark));
    }
    return path_format("%s", stored);
}
