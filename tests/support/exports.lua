-- A copy of the program under test with templates beside it: a bare page, and itself for Linux.
local files = require "support.files"
local process = require "support.process"

local exports = {}

local function set_up()
  if files.exists "kit/pipit" then return end
  files.write("kit/templates/web/player.html",
    '<title>{{PIPIT_TITLE}}</title><link href="{{PIPIT_ICON}}"><script>{{PIPIT_GAME}}</script>')
  files.write("kit/templates/linux/NOTICES.txt", "notices")
  process.run { "cp", process.executable, "kit/pipit", status = 0 }
  files.write("kit/templates/linux/pipit", "a stand-in")
end

--- Runs that copy, which must succeed unless the command has another `status`.
function exports.run(command)
  set_up()
  return process.run { files.path "kit/pipit", status = command.status or 0, table.unpack(command) }
end

--- Exports a game with the real program for its template, unpacks it, and gives the program's path.
function exports.program(game, ...)
  set_up()
  process.run { "cp", process.executable, "kit/templates/linux/pipit", status = 0 }
  exports.run { "export", game, "--for", "linux", "-o", "export.tar.gz", ... }
  return files.path(process.run { "tar", "-xvf", "export.tar.gz", status = 0 }.stdout:match "[^\n]+")
end

--- The headers of a 64-bit Windows program, and one section, which holds a manifest.
function exports.add_windows_template()
  local manifest = "<the manifest/>"
  local function directory(id, to) return string.pack("<c14I2I4I4", "", 1, id, to) end
  local tree = directory(24, 24 | 1 << 31) .. directory(1, 48 | 1 << 31) .. directory(0x409, 72)
    .. string.pack("<I4I4I8", 0x1000 + 88, #manifest, 0) .. manifest
  local headers = string.pack("<c60I4c4I2I2c12I2I2", "MZ", 64, "PE", 0x8664, 1, "", 240, 0x22)
    .. string.pack("<I2c30I4I4c16I4I4c44", 0x20B, "", 0x1000, 512, "", 0x2000, 512, "")
    .. string.pack("<I4c16I4I4c104", 16, "", 0x1000, #tree, "")
    .. string.pack("<c8I4I4I4I4c16", ".rsrc", #tree, 0x1000, 512, 512, "")
  files.write("kit/templates/windows/pipit.exe", string.pack("c512c512", headers, tree))
  files.write("kit/templates/windows/NOTICES.txt", "notices")
end

return exports
