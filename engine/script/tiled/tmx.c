#include "script/tiled/tmx.h"

#include "script/tiled/node.h"

#include <expat.h>

enum { MAX_DEPTH = 100 };

typedef enum {
    AS_ITEM,   // a table, in its parent's list `key`
    AS_CHILD,  // a table, under `key`
    AS_PARENT, // its attributes and children are its parent's
    AS_FLAG,   // true, under `key`
} Placing;

typedef struct {
    const char *tag;
    Placing placing;
    const char *key, *type;
} Element;

// Any other is passed over, with all that it holds.
static const Element ELEMENTS[] = {
    {"layer", AS_ITEM, "layers", "tilelayer"},
    {"objectgroup", AS_ITEM, "layers", "objectgroup"},
    {"imagelayer", AS_ITEM, "layers", "imagelayer"},
    {"group", AS_ITEM, "layers", "group"},
    {"tileset", AS_ITEM, .key = "tilesets"},
    {"tile", AS_ITEM, .key = "tiles"},
    {"frame", AS_ITEM, .key = "animation"},
    {"chunk", AS_ITEM, .key = "chunks"},
    {"object", AS_ITEM, .key = "objects"},
    {"property", AS_ITEM, .key = "properties"},
    {"tileoffset", AS_CHILD, .key = "tileoffset"},
    {"text", AS_CHILD, .key = "text"},
    {"polygon", AS_CHILD, .key = "polygon"},
    {"polyline", AS_CHILD, .key = "polyline"},
    {"point", AS_FLAG, .key = "point"},
    {"ellipse", AS_FLAG, .key = "ellipse"},
    {"properties", .placing = AS_PARENT},
    {"animation", .placing = AS_PARENT},
    {"data", .placing = AS_PARENT},
    {"image", .placing = AS_PARENT},
};

static const char *const IMAGE_KEYS[][2] = {{"source", "image"},
                                            {"width", "imagewidth"},
                                            {"height", "imageheight"},
                                            {"trans", "transparentcolor"}};

// The table of each open element is on the Lua stack.
typedef struct {
    lua_State *L;
    XML_Parser parser;
    size_t offset; // of the XML in the source
    int depth, passing_over;
    const char *text_key; // where the open element's text goes, or NULL
    const char *fault;
} Parse;

// A script can be abandoned at any allocation. The parser is then freed by the next one.
static _Thread_local XML_Parser held_parser;

static void hold_parser(XML_Parser parser) {
    XML_ParserFree(held_parser);
    held_parser = parser;
}

static void refuse(Parse *parse, const char *fault) {
    parse->fault = fault;
    parse->passing_over = 1;
    XML_StopParser(parse->parser, XML_FALSE);
}

static const Element *element_for(const char *tag) {
    for (size_t i = 0; i < COUNT_OF(ELEMENTS); i++)
        if (string_equal(ELEMENTS[i].tag, tag))
            return &ELEMENTS[i];
    return NULL;
}

static const char *key_for(const char *tag, const char *attribute) {
    for (size_t i = 0; i < COUNT_OF(IMAGE_KEYS) && string_equal(tag, "image"); i++)
        if (string_equal(IMAGE_KEYS[i][0], attribute))
            return IMAGE_KEYS[i][1];
    return attribute;
}

static void set_text(lua_State *L, const char *key, const char *text) {
    lua_pushstring(L, text);
    lua_setfield(L, -2, key);
}

static void push_table(const Parse *parse) {
    lua_newtable(parse->L);
    api_set_whole(parse->L, NODE_LINE, (double)XML_GetCurrentLineNumber(parse->parser));
}

static void push_item(const Parse *parse, const char *list) {
    lua_State *L = parse->L;
    luaL_getsubtable(L, -1, list);
    push_table(parse);
    lua_pushvalue(L, -1);
    lua_rawseti(L, -3, (lua_Integer)lua_rawlen(L, -3) + 1);
    lua_remove(L, -2);
}

static void push_element(const Parse *parse, const Element *element) {
    lua_State *L = parse->L;
    if (element->placing == AS_ITEM) {
        push_item(parse, element->key);
    } else if (element->placing == AS_CHILD) {
        push_table(parse);
        lua_pushvalue(L, -1);
        lua_setfield(L, -3, element->key);
    } else {
        if (element->placing == AS_FLAG)
            set_text(L, element->key, "true");
        lua_pushvalue(L, -1);
    }
}

static void note_tiles(Parse *parse, const char *tag) {
    size_t end_of_tag = (size_t)XML_GetCurrentByteIndex(parse->parser) +
                        (size_t)XML_GetCurrentByteCount(parse->parser);
    if (string_equal(tag, "data") || string_equal(tag, "chunk"))
        api_set_whole(parse->L, "data", (double)(parse->offset + end_of_tag));
    if (string_equal(tag, "data") && lua_getfield(parse->L, -1, "encoding") == LUA_TNIL)
        refuse(parse, "the tile layer format is XML; choose CSV or Base64 in the map's properties");
    lua_pop(parse->L, string_equal(tag, "data"));
}

static void on_start(void *context, const char *tag, const char **attributes) {
    Parse *parse = context;
    const Element *element = element_for(tag);
    guard_spend(20);
    parse->text_key = NULL;
    if (parse->passing_over || (parse->depth > 0 && !element)) {
        parse->passing_over++;
        return;
    }
    if (parse->depth++ == 0)
        lua_pushvalue(parse->L, -1);
    else
        push_element(parse, element);
    if (parse->depth == 1)
        api_set_whole(parse->L, NODE_LINE, (double)XML_GetCurrentLineNumber(parse->parser));
    for (; *attributes; attributes += 2)
        set_text(parse->L, key_for(tag, attributes[0]), attributes[1]);
    if (parse->depth == 1 || element->type)
        set_text(parse->L, "type", parse->depth == 1 ? tag : element->type);
    parse->text_key = string_equal(tag, "property") ? "value"
                      : string_equal(tag, "text")   ? "text"
                                                    : NULL;
    note_tiles(parse, tag);
    if (parse->depth > MAX_DEPTH)
        refuse(parse, "nested deeper than the limit of 100 elements");
}

static void on_end(void *context, const char *tag) {
    (void)tag;
    Parse *parse = context;
    parse->text_key = NULL;
    if (parse->passing_over) {
        parse->passing_over--;
    } else {
        parse->depth--;
        lua_pop(parse->L, 1);
    }
}

static void on_text(void *context, const char *text, int length) {
    const Parse *parse = context;
    if (!parse->text_key)
        return;
    bool continues = lua_getfield(parse->L, -1, parse->text_key) == LUA_TSTRING;
    lua_pop(parse->L, !continues);
    lua_pushlstring(parse->L, text, (size_t)length);
    lua_concat(parse->L, 1 + continues);
    lua_setfield(parse->L, -2, parse->text_key);
}

// A few lines of entities can stand for gigabytes.
static void on_doctype(void *context, const char *name, const char *system_id,
                       const char *public_id, int has_declarations) {
    (void)name, (void)system_id, (void)public_id;
    if (has_declarations)
        refuse(context, "it declares entities, which Tiled never does");
}

static int lines_before(const char *text, const char *end) {
    int count = 0;
    for (; text < end; text++)
        count += *text == '\n';
    return count;
}

void tmx_push(lua_State *L, const SourceText *source, const char *start) {
    luaL_checkstack(L, MAX_DEPTH + LUA_MINSTACK, NULL);
    hold_parser(XML_ParserCreate(NULL));
    if (!held_parser)
        guard_abandon(GUARD_OUT_OF_MEMORY);
    Parse parse = {L, held_parser, .offset = (size_t)(start - source->text)};
    XML_SetUserData(parse.parser, &parse);
    XML_SetElementHandler(parse.parser, on_start, on_end);
    XML_SetCharacterDataHandler(parse.parser, on_text);
    XML_SetStartDoctypeDeclHandler(parse.parser, on_doctype);
    lua_newtable(L);
    bool whole = XML_Parse(parse.parser, start, (int)strlen(start), true) == XML_STATUS_OK;
    int line = (int)XML_GetCurrentLineNumber(parse.parser) + lines_before(source->text, start);
    const char *cause = XML_ErrorString(XML_GetErrorCode(parse.parser));
    hold_parser(NULL);
    if (parse.fault)
        api_error_at(L, (Place){source->index, line}, "%s", parse.fault);
    if (!whole)
        api_error_at(L, (Place){source->index, line}, "the XML is damaged or cut off (%s)", cause);
}
