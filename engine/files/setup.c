#include "files/setup.h"

#include "files/source/scan.h"

// Sources.

Source *source_create(const char *path, const char *label, Text text) {
    Source *source = NEW(Source);
    atomic_init(&source->owners, 1);
    source->path = path_format("%s", path);
    source->label = path_format("%s", label);
    source->text = text;
    source->hash = hash_bytes(HASH_START, text.bytes, text.length);
    source->extends = scan_find_extends(text_string(&text));
    return source;
}

Source *source_retain(Source *source) {
    source->owners++;
    return source;
}

void source_release(Source *source) {
    if (--source->owners > 0)
        return;
    text_free(&source->text);
    memory_free(source);
}

// Setups.

Setup *setup_create(GameNames games, const Settings *settings) {
    Setup *setup = NEW(Setup);
    atomic_init(&setup->owners, 1);
    for (size_t i = 0; i < games.count; i++)
        string_list_add(&setup->games, games.names[i]);
    if (settings)
        setup->settings = settings_copy(settings);
    return setup;
}

GameNames setup_games(const Setup *setup) {
    return (GameNames){(const char *const *)setup->games.items, setup->games.count};
}

Setup *setup_with(const Setup *setup, const Settings *settings) {
    Setup *copy = setup_create(setup_games(setup), settings);
    for (size_t i = 0; i < setup->files.count; i++)
        *ARRAY_PUSH(&copy->files) = source_retain(setup->files.items[i]);
    for (size_t i = 0; i < setup->links.count; i++) {
        const SourceLink *link = &setup->links.items[i];
        setup_link(copy, (SourceRequest){link->kind, link->name, link->asked_by}, link->file);
    }
    return copy;
}

Setup *setup_retain(Setup *setup) {
    if (setup)
        setup->owners++;
    return setup;
}

void setup_release(Setup *setup) {
    if (!setup || --setup->owners > 0)
        return;
    for (size_t i = 0; i < setup->files.count; i++)
        source_release(setup->files.items[i]);
    for (size_t i = 0; i < setup->links.count; i++)
        memory_free(setup->links.items[i].name);
    string_list_free(&setup->games);
    ARRAY_FREE(&setup->files);
    ARRAY_FREE(&setup->links);
    ARRAY_FREE(&setup->settings);
    memory_free(setup);
}

void setup_replace(Setup **held, Setup *setup) {
    setup_retain(setup);
    setup_release(*held);
    *held = setup;
}

size_t setup_file_of_game(const Setup *setup, const char *game) {
    return setup_answer(setup, (SourceRequest){SOURCE_GAME, game, NOT_FOUND});
}

const Source *setup_main(const Setup *setup) {
    return setup->files.items[setup_file_of_game(setup, setup->games.items[0])];
}

bool setup_same_files(const Setup *a, const Setup *b) {
    for (size_t i = 0; i < a->files.count && i < b->files.count; i++) {
        const Source *left = a->files.items[i], *right = b->files.items[i];
        if (left != right && !text_equal(&left->text, &right->text))
            return false;
    }
    return a->files.count == b->files.count;
}

bool setup_equal(const Setup *a, const Setup *b) {
    return a == b || (setup_same_files(a, b) && settings_equal(&a->settings, &b->settings));
}

void setup_link(Setup *setup, SourceRequest request, size_t file) {
    *ARRAY_PUSH(&setup->links) =
        (SourceLink){request.kind, memory_copy_string(request.name), request.asked_by, file};
}

size_t setup_answer(const Setup *setup, SourceRequest request) {
    for (size_t i = 0; i < setup->links.count; i++) {
        const SourceLink *link = &setup->links.items[i];
        if (link->kind == request.kind && link->asked_by == request.asked_by &&
            string_equal(link->name, request.name))
            return link->file;
    }
    return NOT_FOUND;
}
