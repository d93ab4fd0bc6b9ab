#include "runtime/record/provenance.h"

#include "files/locate.h"

// The folder's identity goes in at both ends, so that one seal does not give away another.
NumberText provenance_seal(const Source *source) {
    uint64_t folder = file_identity(path_folder(source->path.text).text);
    if (!folder || source->foreign || locate_is_shipped(source->path.text))
        return (NumberText){""};
    Hash name = hash_string(folder, path_name(source->path.text));
    return hash_text(
        hash_integer(hash_bytes(name, source->text.bytes, source->text.length), folder));
}

bool provenance_is_proven(const Source *source, const char *seal) {
    return (seal && *seal && string_equal(seal, provenance_seal(source).text)) ||
           folder_has_copy(source->path.text, &source->text);
}
