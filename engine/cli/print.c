#include "cli/command.h"

void print_text(Text *text) {
    fputs(text_string(text), stdout);
    fflush(stdout);
    text_free(text);
}

void print_json(Text *json) {
    text_add_string(json, "\n");
    print_text(json);
}

void print_path(const char *path) {
    Text line = {0};
    text_add_printable(&line, path);
    text_add_string(&line, "\n");
    print_text(&line);
}
