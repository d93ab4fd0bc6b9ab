-- Writes a file under assets/, directly or through a converter. Recipes run in assets/source/.
local output = {}

local function quoted(text) return "'" .. text:gsub("'", [['\'']]) .. "'" end

-- Feeds `bytes` to a shell command, in which $file is `path` under assets/. With no command they are the file.
function output.write(path, bytes, command)
  local script = ('file=%s && mkdir -p "${file%%/*}" && %s'):format(quoted("../" .. path), command or 'cat > "$file"')
  local pipe = assert(io.popen(script, "w"))
  pipe:write(bytes)
  assert(pipe:close(), "could not make " .. path)
end

return output
