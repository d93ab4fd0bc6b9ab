// A Windows program's resources are a tree of directories, by type, id and language, in a section
// of its file. The new tree goes in a new last section, so nothing that the linker placed moves.
// The names of the fields are those of Microsoft's "PE Format".
#include "runtime/export/export_parts.h"

#include "base/format/bytes.h"

#include <string.h>

enum { TYPE_ICON = 3, TYPE_GROUP_ICON = 14, TYPE_VERSION = 16, TYPE_MANIFEST = 24 };
enum { US_ENGLISH = 0x409, UTF16_CODE_PAGE = 1200 };
enum { DIRECTORY_BYTES = 16, ENTRY_BYTES = 8, LEAF_BYTES = 16, SECTION_BYTES = 40 };
#define SUBDIRECTORY 0x80000000U
#define READABLE_DATA 0x40000040U

// Offsets from the signature of a 64-bit program.
enum {
    NUMBER_OF_SECTIONS = 6,
    SIZE_OF_OPTIONAL_HEADER = 20,
    MAGIC = 24,
    SECTION_ALIGNMENT = 56,
    FILE_ALIGNMENT = 60,
    SIZE_OF_IMAGE = 80,
    SIZE_OF_HEADERS = 84,
    CHECKSUM = 88,
    RESOURCE_TABLE = 152,
};
// And in a section's header.
enum { VIRTUAL_SIZE = 8, VIRTUAL_ADDRESS = 12, SIZE_OF_RAW_DATA = 16, RAW_DATA = 20, FLAGS = 36 };

// Every number in the format is little-endian, and has at most four bytes.

static size_t get(const Text *bytes, size_t at, size_t count) {
    return (size_t)bytes_little_endian(bytes, at, count);
}

static void set(Text *bytes, size_t at, size_t count, size_t number) {
    for (; count > 0; count--, number >>= 8U)
        bytes->bytes[at++] = (char)(number & 0xFFU);
}

static size_t aligned(size_t number, size_t alignment) {
    return (number + alignment - 1) / alignment * alignment;
}

static void pad(Text *bytes, size_t alignment) {
    bytes_add_little_endian(bytes, aligned(bytes->length, alignment) - bytes->length, 0);
}

// The program as it is.

typedef struct {
    Text *file;
    size_t header, sections, section_count;
} Program;

static size_t field(const Program *program, size_t offset) {
    return get(program->file, program->header + offset, 4);
}

static bool read_headers(Program *program, Text *file) {
    size_t header = get(file, 0x3C, 4);
    *program =
        (Program){file, header, header + MAGIC + get(file, header + SIZE_OF_OPTIONAL_HEADER, 2),
                  get(file, header + NUMBER_OF_SECTIONS, 2)};
    size_t end = program->sections + (program->section_count + 1) * SECTION_BYTES;
    return field(program, 0) == ('P' | 'E' << 8) && get(file, header + MAGIC, 2) == 0x20B &&
           field(program, SECTION_ALIGNMENT) && field(program, FILE_ALIGNMENT) &&
           end <= field(program, SIZE_OF_HEADERS) && end <= file->length;
}

// The header of the section that holds an address, or 0.
static size_t section_at(const Program *program, size_t address) {
    for (size_t i = 0; i < program->section_count; i++) {
        size_t section = program->sections + i * SECTION_BYTES;
        if (address - get(program->file, section + VIRTUAL_ADDRESS, 4) <
            get(program->file, section + SIZE_OF_RAW_DATA, 4))
            return section;
    }
    return 0;
}

static size_t offset_of(const Program *program, size_t address) {
    size_t section = section_at(program, address);
    return !section ? program->file->length
                    : address - get(program->file, section + VIRTUAL_ADDRESS, 4) +
                          get(program->file, section + RAW_DATA, 4);
}

static size_t follow_entry(const Text *file, size_t root, size_t entry) {
    return root + (get(file, entry + 4, 4) & ~SUBDIRECTORY);
}

static void copy_manifest(const Program *program, Text *manifest) {
    const Text *file = program->file;
    size_t root = offset_of(program, field(program, RESOURCE_TABLE));
    for (size_t i = get(file, root + 12, 2) + get(file, root + 14, 2); i-- > 0;) {
        size_t entry = root + DIRECTORY_BYTES + i * ENTRY_BYTES;
        if (get(file, entry, 4) != TYPE_MANIFEST)
            continue;
        size_t ids = follow_entry(file, root, entry);
        size_t languages = follow_entry(file, root, ids + DIRECTORY_BYTES);
        size_t leaf = follow_entry(file, root, languages + DIRECTORY_BYTES);
        size_t start = offset_of(program, get(file, leaf, 4)), length = get(file, leaf + 4, 4);
        if (start + length <= file->length)
            text_add(manifest, file->bytes + start, length);
    }
}

// The new resources.

static void add_icon_group(Text *group, const Branding *branding) {
    bytes_add_little_endian(group, 4, 1U << 16U); // it is of icons, not cursors
    bytes_add_little_endian(group, 2, ICON_SIZE_COUNT);
    for (size_t i = 0; i < ICON_SIZE_COUNT; i++) {
        bytes_add_little_endian(group, 1, (size_t)ICON_SIZES[i]); // 256 is written as 0
        bytes_add_little_endian(group, 3, (size_t)ICON_SIZES[i] % 256);
        bytes_add_little_endian(group, 2, 1);  // planes
        bytes_add_little_endian(group, 2, 32); // bits to a pixel
        bytes_add_little_endian(group, 4, branding->icons[i].length);
        bytes_add_little_endian(group, 2, i + 1);
    }
}

static void add_utf16(Text *bytes, const char *string) {
    while (*string) {
        uint32_t character = utf8_next(&string);
        if (character > 0xFFFF)
            bytes_add_little_endian(bytes, 2, 0xD800 + ((character - 0x10000) >> 10U));
        bytes_add_little_endian(bytes, 2,
                                character > 0xFFFF ? 0xDC00 + (character & 0x3FFU) : character);
    }
    bytes_add_little_endian(bytes, 2, 0);
}

// The version is a tree of blocks: each has its length, a key, a value, and then other blocks.
static size_t begin_block(Text *version, const char *key, size_t value_length, bool is_text) {
    pad(version, 4);
    size_t start = version->length;
    bytes_add_little_endian(version, 2, 0);
    bytes_add_little_endian(version, 2, value_length);
    bytes_add_little_endian(version, 2, is_text);
    add_utf16(version, key);
    pad(version, 4);
    return start;
}

static void end_block(Text *version, size_t start) {
    set(version, start, 2, version->length - start);
}

static void add_string_block(Text *version, const char *key, const char *value) {
    size_t block = begin_block(version, key, 0, true), start = version->length;
    add_utf16(version, value);
    set(version, block + 2, 2, (version->length - start) / 2);
    end_block(version, block);
}

static void add_version(Text *version, const char *title) {
    // Its signature and format; version 1.0, twice; no flags; a program for Windows NT; no date.
    static const uint32_t FIXED[] = {0xFEEF04BD, 0x10000, 0x10000, 0, 0x10000, 0, 0,
                                     0,          0x40004, 1,       0, 0,       0};
    size_t whole = begin_block(version, "VS_VERSION_INFO", sizeof FIXED, false);
    for (size_t i = 0; i < COUNT_OF(FIXED); i++)
        bytes_add_little_endian(version, 4, FIXED[i]);
    size_t strings = begin_block(version, "StringFileInfo", 0, true);
    size_t table = begin_block(version, "040904B0", 0, true);
    add_string_block(version, "FileDescription", title);
    add_string_block(version, "ProductName", title);
    end_block(version, table);
    end_block(version, strings);
    size_t variables = begin_block(version, "VarFileInfo", 0, true);
    size_t translation = begin_block(version, "Translation", 4, false);
    bytes_add_little_endian(version, 2, US_ENGLISH);
    bytes_add_little_endian(version, 2, UTF16_CODE_PAGE);
    end_block(version, translation);
    end_block(version, variables);
    end_block(version, whole);
}

// The tree.

// Its resources have the ids from 1.
typedef struct {
    size_t type;
    const Text *items;
    size_t count;
} ResourceType;

// Gives where its first entry is.
static size_t add_directory(Text *tree, size_t count) {
    bytes_add_little_endian(tree, DIRECTORY_BYTES - 2, 0);
    bytes_add_little_endian(tree, 2, count);
    bytes_add_little_endian(tree, count * ENTRY_BYTES, 0);
    return tree->length - count * ENTRY_BYTES;
}

// Makes an entry lead to whatever is added next.
static void lead_here(Text *tree, size_t entry, size_t id, size_t flag) {
    pad(tree, 8);
    set(tree, entry, 4, id);
    set(tree, entry + 4, 4, tree->length | flag);
}

static void add_resource(Text *tree, size_t address, const Text *bytes) {
    lead_here(tree, add_directory(tree, 1), US_ENGLISH, 0);
    bytes_add_little_endian(tree, 4, address + tree->length + LEAF_BYTES);
    bytes_add_little_endian(tree, LEAF_BYTES - 4, bytes->length);
    text_add(tree, bytes->bytes, bytes->length);
}

static void add_tree(Text *tree, size_t address, const ResourceType *types, size_t count) {
    size_t root = add_directory(tree, count);
    for (size_t i = 0; i < count; i++) {
        lead_here(tree, root + i * ENTRY_BYTES, types[i].type, SUBDIRECTORY);
        size_t ids = add_directory(tree, types[i].count);
        for (size_t j = 0; j < types[i].count; j++) {
            lead_here(tree, ids + j * ENTRY_BYTES, j + 1, SUBDIRECTORY);
            add_resource(tree, address, &types[i].items[j]);
        }
    }
}

static void add_section(const Program *program, size_t address, const Text *tree) {
    Text *file = program->file;
    size_t old = section_at(program, field(program, RESOURCE_TABLE));
    size_t section = program->sections + program->section_count * SECTION_BYTES;
    size_t alignment = field(program, FILE_ALIGNMENT);
    pad(file, alignment);
    if (old)
        memcpy(file->bytes + old, ".unused", 8);
    memcpy(file->bytes + section, ".rsrc\0\0", 8);
    set(file, section + VIRTUAL_SIZE, 4, tree->length);
    set(file, section + VIRTUAL_ADDRESS, 4, address);
    set(file, section + SIZE_OF_RAW_DATA, 4, aligned(tree->length, alignment));
    set(file, section + RAW_DATA, 4, file->length);
    set(file, section + FLAGS, 4, READABLE_DATA);
    text_add(file, tree->bytes, tree->length);
    pad(file, alignment);
}

static void update_headers(const Program *program, size_t address, size_t length) {
    Text *file = program->file;
    size_t end = aligned(address + length, field(program, SECTION_ALIGNMENT));
    set(file, program->header + NUMBER_OF_SECTIONS, 2, program->section_count + 1);
    set(file, program->header + SIZE_OF_IMAGE, 4, end);
    set(file, program->header + CHECKSUM, 4, 0); // only drivers need one
    set(file, program->header + RESOURCE_TABLE, 4, address);
    set(file, program->header + RESOURCE_TABLE + 4, 4, length);
}

bool export_brand_program(Text *file, const Branding *branding, Error *error) {
    Program program;
    if (!read_headers(&program, file))
        return FAIL(error, "not a 64-bit Windows program with room for one more section");
    Text group = {0}, version = {0}, manifest = {0}, tree = {0};
    add_icon_group(&group, branding);
    add_version(&version, branding->title.text);
    copy_manifest(&program, &manifest);
    const ResourceType types[] = {{TYPE_ICON, branding->icons, ICON_SIZE_COUNT},
                                  {TYPE_GROUP_ICON, &group, 1},
                                  {TYPE_VERSION, &version, 1},
                                  {TYPE_MANIFEST, &manifest, 1}};
    size_t address = aligned(field(&program, SIZE_OF_IMAGE), field(&program, SECTION_ALIGNMENT));
    add_tree(&tree, address, types, COUNT_OF(types) - (manifest.length == 0));
    add_section(&program, address, &tree);
    update_headers(&program, address, tree.length);
    text_free(&group);
    text_free(&version);
    text_free(&manifest);
    text_free(&tree);
    return true;
}
