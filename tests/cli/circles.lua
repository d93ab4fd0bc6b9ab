-- No files of engine/ call one another in a circle, unless they are one module. The calls are read
-- from the object files, so those through inline functions and macros count too.
local t = require "support"

local function lines_of(command)
  command.status = 0
  local lines = {}
  for line in t.run(command).stdout:gmatch "[^\n]+" do lines[#lines + 1] = line end
  return lines
end

local function source_of(object)
  return object:match "%.dir/(.*%.c)%.o$"
end

--- For each source, the set of the sources whose functions it names.
local function read_calls()
  local command = { "nm", "--print-file-name", "--extern-only", "--portability" }
  for _, object in ipairs(lines_of { "find", t.build .. "/engine", "-name", "*.c.o" }) do
    if t.exists(t.root .. "/engine/" .. source_of(object)) then command[#command + 1] = object end
  end
  local home, uses, calls = {}, {}, {}
  for _, line in ipairs(lines_of(command)) do
    local object, name, kind = line:match "^(.*): (%S+) (%a)"
    calls[source_of(object)] = {}
    if kind == "T" then home[name] = source_of(object) end
    if kind == "U" then uses[#uses + 1] = { source_of(object), name } end
  end
  for _, use in ipairs(uses) do
    if home[use[2]] then calls[use[1]][home[use[2]]] = true end
  end
  return calls
end

local function reach(calls, from, reached)
  for file in pairs(calls[from]) do
    if not reached[file] then
      reached[file] = true
      reach(calls, file, reached)
    end
  end
  return reached
end

--- Each circle, as a sorted list of its files.
local function circles_in(calls)
  local reached, circles = {}, {}
  for file in pairs(calls) do reached[file] = reach(calls, file, {}) end
  for file in pairs(calls) do
    local circle = {}
    for other in pairs(reached[file]) do
      if reached[other][file] then circle[#circle + 1] = other end
    end
    table.sort(circle)
    if circle[1] == file then circles[#circles + 1] = circle end
  end
  return circles
end

local function folder_of(file)
  return file:match "^(.*)/"
end

--- The folder and the first word of the name, after any prefix by which a file registers itself.
local function module_of(file)
  local name = file:match "[^/]*$":gsub("^tool_", ""):gsub("^api_", ""):gsub("^cmd_", "")
  return folder_of(file) .. "/" .. name:match "^%w+"
end

--- Whether every file includes some header that nothing outside their folder does.
local function share_private_header(files)
  local folder = folder_of(files[1])
  for header in t.read(t.root .. "/engine/" .. files[1]):gmatch '#include (".-")' do
    local includers, fits = {}, header:sub(2, #folder + 2) == folder .. "/"
    for _, file in ipairs(lines_of { "grep", "-rlF", header, cwd = t.root .. "/engine" }) do
      includers[file], fits = true, fits and folder_of(file) == folder
    end
    for _, file in ipairs(files) do fits = fits and includers[file] end
    if fits then return true end
  end
  return false
end

local function is_one_module(files)
  for _, file in ipairs(files) do
    if module_of(file) ~= module_of(files[1]) then return false end
  end
  return share_private_header(files)
end

t.case("a circle of calls joins only files that share a folder, a prefix and a private header", function()
  local calls, strays = read_calls(), {}
  t.truthy(calls["runtime/session/session.c"]["runtime/game/game.c"], "a call that is known to be there")
  for _, circle in ipairs(circles_in(calls)) do
    if not is_one_module(circle) then strays[#strays + 1] = table.concat(circle, " ") end
  end
  t.equal(table.concat(strays, "\n"), "")
end)

t.case("files that only look like one module are told from those that are", function()
  t.equal(is_one_module { "runtime/session/session.c", "runtime/session/session_time.c" }, true)
  t.equal(is_one_module { "runtime/session/session.c", "runtime/game/game.c" }, false)
  t.equal(is_one_module { "draw/ui/ui.c", "draw/ui/ui_text.c" }, false, "ui.h is public")
  t.equal(table.concat(circles_in { a = { b = true }, b = { c = true }, c = { b = true } }[1], " "), "b c")
end)
