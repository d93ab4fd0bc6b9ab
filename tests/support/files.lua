-- Files and JSON. Relative paths are in the case's own folder.
local dkjson = require "dkjson"
local lfs = require "lfs"

local files = { root = os.getenv "PIPIT_ROOT", build = os.getenv "PIPIT_BUILD" }

function files.path(name)
  return lfs.currentdir() .. "/" .. name
end

function files.exists(path)
  return lfs.attributes(path) ~= nil
end

function files.read(path)
  local file <close> = assert(io.open(path, "rb"))
  return assert(file:read "a")
end

--- Makes the folders on the way, and returns the path.
function files.write(path, text)
  for slash in path:gmatch "()/" do lfs.mkdir(path:sub(1, slash)) end
  local file <close> = assert(io.open(path, "wb"))
  assert(file:write(text))
  return path
end

--- Replaces the first `old` in a file, which must hold it, by `new`. Both are plain text.
function files.edit(path, old, new)
  local text = files.read(path)
  local first, last = text:find(old, 1, true)
  if not first then error(("%s does not hold %q"):format(path, old), 0) end
  files.write(path, text:sub(1, first - 1) .. new .. text:sub(last + 1))
end

--- The sorted names in a folder.
function files.list(folder)
  local names = {}
  for name in lfs.dir(folder) do
    if name ~= "." and name ~= ".." then names[#names + 1] = name end
  end
  table.sort(names)
  return names
end

files.encode = dkjson.encode

--- The one JSON value that `text` holds; anything else in it is a failure.
function files.decode(text)
  local value, rest, problem = dkjson.decode(text)
  if problem or text:find("%S", rest) then
    error(("not JSON (%s): %s"):format(problem or "more follows the value", text:sub(1, 500)), 0)
  end
  return value
end

--- A trace's finished lines, indexed by tick: `trace[0]` is the start and `trace[#trace]` the end.
function files.trace(path)
  local ticks = {}
  for line in files.read(path):gmatch "([^\n]*)\n" do
    local entry = files.decode(line)
    ticks[entry.tick] = entry
  end
  return ticks
end

return files
