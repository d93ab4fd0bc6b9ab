-- What the tests of mods share: zips that no honest program would make, and two ways to run a game.
local t = require "support"

local mods = {}

local function crc32(bytes)
  local crc = 0xFFFFFFFF
  for i = 1, #bytes do
    crc = crc ~ bytes:byte(i)
    for _ = 1, 8 do crc = crc >> 1 ~ 0xEDB88320 & -(crc & 1) end
  end
  return crc ~ 0xFFFFFFFF
end

--- Writes a zip of `{ name, bytes }` entries. An entry's `size` is what it claims to unpack to.
function mods.zip(path, entries)
  local files, directory, offset = {}, {}, 0
  for index, entry in ipairs(entries) do
    local name, bytes = entry[1], entry[2]
    local size = entry.size or #bytes
    local header = string.pack("<I2I2I2I4I4I4I4I2I2", 20, 0x800, 0, 0, crc32(bytes), #bytes, size, #name, 0)
    files[index] = "PK\3\4" .. header .. name .. bytes
    directory[index] = "PK\1\2\20\0" .. header .. string.pack("<I2I2I2I4I4", 0, 0, 0, 0, offset) .. name
    offset = offset + #files[index]
  end
  directory = table.concat(directory)
  local ending = string.pack("<c4I4I2I2I4I4I2", "PK\5\6", 0, #entries, #entries, #directory, offset, 0)
  return t.write(path, table.concat(files) .. directory .. ending)
end

--- The names in a zip, as another program reads them.
function mods.names_in(path)
  local names = {}
  local listing = t.run { "cmake", "-E", "tar", "tf", path, status = 0 }.stdout
  for name in listing:gmatch "[^\n]+" do names[#names + 1] = name end
  table.sort(names)
  return names
end

function mods.asset(name)
  return t.read(t.root .. "/assets/" .. name)
end

--- The hash after a few seconds of steady flapping. Further arguments are options.
function mods.hash(game, ...)
  return t.json { "sim", game, "--ticks", 300, "--bot", "every:35", ... }.hash
end

--- Runs a game that must be turned down in one line, and gives that line.
function mods.refusal(game, ...)
  local result = t.ok { status = 1, "sim", game, "--ticks", 5, ... }
  t.equal(result.stdout, "")
  return (t.matches(result.stderr:gsub("\n  [^\n]+", ""), "^([^\n]+)\n$"))
end

function mods.link(target, name)
  t.run { "ln", "-s", target, name, status = 0 }
end

return mods
