-- The shape of engine/: who may include what, and how long a file may be.
local t = require "support"

local LAYERS = { "base", "sim", "draw", "script", "files", "runtime", "lab", "studio", "platform", "cli" }
local LONGEST_FILE, MOST_SOURCES = 500, 16

local function set_of(words)
  local set = {}
  for word in words:gmatch "%S+" do set[word] = true end
  return set
end

local PORTABLE = set_of [[assert.h ctype.h errno.h float.h inttypes.h limits.h locale.h math.h setjmp.h stdalign.h
  stdarg.h stdatomic.h stdbool.h stddef.h stdint.h stdio.h stdlib.h stdnoreturn.h string.h time.h
  getopt.h jansson.h zip.h zlib.h qrcodegen.h expat.h gif_lib.h utf8proc.h graphemebreak.h linebreak.h linebreakdef.h]]

-- Libraries that one layer keeps to itself, by the start of their headers' names.
local KEPT_BY = {
  lua = "script", lauxlib = "script", chipmunk = "sim", SDL = "platform", fontconfig = "platform", pixman = "platform",
  ft2build = "platform", unicode = "platform",
}

local LUA_INTERNALS =
  set_of "lapi.h ldebug.h ldo.h lfunc.h lgc.h lobject.h lopcodes.h lstate.h lstring.h ltable.h lua_inline.h lvm.h"

local rank = {}
for index, layer in ipairs(LAYERS) do rank[layer] = index end

local function may_include(layer, file, opening, header)
  if opening == '"' then
    local folder = header:match "^(.-)/"
    return not folder or (rank[folder] or math.huge) <= rank[layer]
  end
  if LUA_INTERNALS[header] then return file == "script/vm/vm.h" end
  for start, keeper in pairs(KEPT_BY) do
    if header:sub(1, #start) == start then return layer == keeper end
  end
  return PORTABLE[header] or layer == "base"
end

local function each_source(visit)
  for _, layer in ipairs(LAYERS) do
    local found = t.run { "find", layer, "-name", "*.[ch]", cwd = t.root .. "/engine", status = 0 }.stdout
    for file in found:gmatch "[^\n]+" do visit(layer, file, t.read(t.root .. "/engine/" .. file)) end
  end
end

t.case("engine/ holds the layers and nothing else", function()
  for _, name in ipairs(t.list(t.root .. "/engine")) do
    t.truthy(rank[name] or name == "deps" or name == "CMakeLists.txt", name)
  end
end)

t.case("a layer includes only those below it, its own libraries and portable headers", function()
  local strays = {}
  each_source(function(layer, file, text)
    for opening, header in text:gmatch '#%s*include%s*(["<])(.-)[">]' do
      local allowed = may_include(layer, file, opening, header)
      if not allowed then strays[#strays + 1] = file .. " includes " .. header end
    end
  end)
  t.equal(table.concat(strays, "\n"), "")
end)

t.case("only base/ asks which system it is on", function()
  each_source(function(layer, file, text)
    for _, macro in ipairs(layer == "base" and {} or { "_WIN32", "__APPLE__", "__linux__", "__MINGW32__" }) do
      t.equal(text:match(macro), nil, file)
    end
  end)
end)

t.case("no file is too long to have one job", function()
  each_source(function(_, file, text) t.between(select(2, text:gsub("\n", "")), 1, LONGEST_FILE, file) end)
end)

t.case("a folder has few sources, and no two folders have a source of one name", function()
  local folder_of, counts = {}, {}
  each_source(function(_, file)
    local folder, name = file:match "^(.*)/(.*)%.[ch]$"
    if not folder_of[name] then folder_of[name], counts[folder] = folder, (counts[folder] or 0) + 1 end
    t.equal(folder, folder_of[name], name)
    t.between(counts[folder], 1, MOST_SOURCES, folder)
  end)
end)

t.case("no two headers define a type of one name", function()
  local header_of = {}
  each_source(function(_, file, text)
    for name in (file:match "%.h$" and text or ""):gmatch "\n[}t][^\n]-[} )] ?(%u%w+);" do
      if not text:find("typedef struct " .. name .. " " .. name .. ";", 1, true) then
        t.equal(header_of[name], nil, name .. " in " .. file)
        header_of[name] = file
      end
    end
  end)
  t.equal(header_of.Vector, "sim/types.h")
end)

t.case("files/ knows no Game or Session", function()
  each_source(function(layer, file, text)
    if layer == "files" then t.equal(text:match "%f[%w]Game%f[%W]" or text:match "%f[%w]Session%f[%W]", nil, file) end
  end)
end)
