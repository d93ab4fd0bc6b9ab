// One of Tiled's files, as Lua tables in the shape of its JSON. XML is read into the same shape, so
// the rest of the reader knows only one. Any mistake is a script's error that names the file.
//
// The tiles of a layer are most of a file, so they are not copied: `data` is their offset in it.
#pragma once

#include "base/path.h"
#include "script/bind/api.h"

typedef struct {
    SourceText source;
    Path name; // from the game's folder
} TiledFile;

// A table on the stack.
typedef struct {
    lua_State *L;
    const TiledFile *file;
    int index;
} Node;

typedef void NodeVisitor(Node node, void *context);

#define NODE_LINE "(line)" // where XML has it

// Pushes the root of the file whose name is in `file`. `named_at` takes the blame if it is missing.
Node node_open(lua_State *L, TiledFile *file, Place named_at);
Place node_place(Node node);
PRINTF_LIKE(2, 3) _Noreturn void node_fail(Node node, const char *format, ...);

bool node_has(Node node, const char *key);
// Each gives `usual`, or "", if there is no such key. Text lasts as long as the node.
double node_number(Node node, const char *key, double usual);
double node_within(Node node, const char *key, double usual, double least, double most);
bool node_flag(Node node, const char *key, bool usual);
const char *node_text(Node node, const char *key);
Color node_color(Node node, const char *key, Color usual);
// The name, from the game's folder, of a file that this one names.
Path node_path(Node node, const char *key);
// 0 if it names none.
AssetId node_image(Node node, const char *key);
// What Tiled has called both "class" and "type".
const char *node_class(Node node);

// Pushes the table under `key`, or an empty one.
Node node_child(Node node, const char *key);
void node_each(Node node, const char *key, NodeVisitor *visit, void *context);
// Sets the node's custom properties in the table at `table`, as Lua values.
void node_add_properties(Node node, int table);
// Its property `solid`. False if it has none.
bool node_solidity(Node node, Solidity *solid);
