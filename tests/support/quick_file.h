// For a test that writes thousands of files.
#pragma once

#include <stdio.h>
#include <stdlib.h>

// file_write would wait for the disk.
static inline void write_file(const char *path, const void *bytes, size_t size) {
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(bytes, 1, size, file) != size || fclose(file) != 0)
        abort();
}
