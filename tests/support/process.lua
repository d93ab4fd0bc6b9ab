-- Running programs. A command is a list of words, which no shell interprets, with optional fields:
-- `env` (names to values), `cwd`, `stdin` (text), `timeout` (seconds) and `status` (the one expected).
-- A result has `status`, `stdout` and `stderr`.
local cases = require "support.cases"
local files = require "support.files"

local under_wine = files.exists(files.build .. "/pipit.exe")
local process = {
  under_wine = under_wine,
  executable = under_wine and files.root .. "/tests/windows/pipit" or files.build .. "/pipit",
}

local PATIENCE = 120 -- seconds; only a broken test waits this long
local TIMED_OUT = 124
local started = 0

local function quote(word)
  return "'" .. tostring(word):gsub("'", [['\'']]) .. "'"
end

--- A copy of a command with more words in front.
local function prefixed(words, command)
  for key, value in pairs(command) do
    if type(key) == "string" then words[key] = value end
  end
  return table.move(command, 1, #command, #words + 1, words)
end

--- The shell line for a command, and the stem of the files that take its output.
local function prepare(command)
  started = started + 1
  local stem = ("%s/output/%d"):format(cases.scratch, started)
  local words = { "cd", quote(command.cwd or "."), "&& exec env", quote("XDG_DATA_HOME=" .. files.path "data") }
  for name, value in pairs(command.env or {}) do words[#words + 1] = quote(name .. "=" .. value) end
  for _, word in ipairs(command) do words[#words + 1] = quote(word) end
  words[#words + 1] = "<" .. quote(files.write(stem .. ".in", command.stdin or ""))
  words[#words + 1] = ">" .. quote(files.write(stem .. ".out", ""))
  words[#words + 1] = "2>" .. quote(files.write(stem .. ".err", ""))
  return table.concat(words, " "), stem
end

--- Wine shows this system's files as drive Z.
local function read_output(path)
  return under_wine and files.read(path):gsub("%f[%w]Z:/", "/") or files.read(path)
end

local function collect(stem, _, how, code)
  local status = how == "signal" and 128 + code or code
  return { status = status, stdout = read_output(stem .. ".out"), stderr = read_output(stem .. ".err") }
end

local function reject(command, result, problem)
  local words = {}
  for index, word in ipairs(command) do words[index] = tostring(word):sub(1, 200) end
  error(("%s\n%s\n%s"):format(table.concat(words, " "), problem, result.stderr:sub(-6000)), 0)
end

--- Runs any program to its end.
function process.run(command)
  local line, stem = prepare(prefixed({ "timeout", "--foreground", "-k", 5, command.timeout or PATIENCE }, command))
  local result = collect(stem, os.execute(line))
  if result.status == TIMED_OUT then reject(command, result, "timed out") end
  if command.status and result.status ~= command.status then
    reject(command, result, ("expected status %d, got %d"):format(command.status, result.status))
  end
  return result
end

--- Runs pipit. Any status but its own three is a crash, and fails the case.
function process.pipit(arguments)
  local command = prefixed({ process.executable }, arguments)
  local result = process.run(command)
  if result.status > 2 then reject(command, result, "crashed with status " .. result.status) end
  return result
end

--- Runs pipit, which must succeed.
function process.ok(arguments)
  local command = prefixed({}, arguments)
  command.status = command.status or 0
  return process.pipit(command)
end

--- Runs pipit with --json, which must succeed, and returns the decoded object and the result.
function process.json(arguments)
  local command = prefixed({}, arguments)
  command[#command + 1] = "--json"
  local result = process.ok(command)
  return files.decode(result.stdout), result
end

--- Calls `condition` until it gives a true value, and returns that. `what` names it in a failure.
function process.wait_for(what, condition, seconds)
  local deadline = os.time() + (seconds or PATIENCE / 2)
  repeat
    local value = condition()
    if value then return value end
    os.execute "sleep 0.02"
  until os.time() > deadline
  error("gave up waiting for " .. what, 0)
end

local Job = {}
Job.__index = Job

function Job:stdout() return read_output(self.stem .. ".out") end
function Job:stderr() return read_output(self.stem .. ".err") end
function Job:running() return not files.exists(self.stem .. ".ended") end

function Job:signal(name)
  if self:running() then os.execute(("kill -%s %d 2>/dev/null"):format(name, self.pid)) end
end

--- Waits for the program to end, and returns its result.
function Job:wait(seconds)
  process.wait_for(self.name .. " to end", function() return not self:running() end, seconds)
  self.result = self.result or collect(self.stem, self.shell:close())
  return self.result
end

function Job:stop()
  self:signal "TERM"
  if not pcall(self.wait, self, 20) then self:signal "KILL" end
  return self:wait()
end

--- Starts any program in the background, until the case ends.
function process.start(command)
  local line, stem = prepare(command)
  local watcher = "exec 2>/dev/null; sh -c %s; status=$?; : >%s; exit $status"
  local shell = assert(io.popen(watcher:format(quote("echo $$; " .. line), quote(stem .. ".ended"))))
  local job = setmetatable({ name = command[1], stem = stem, shell = shell, pid = shell:read "n" }, Job)
  cases.defer(function() job:stop() end)
  return job
end

--- Runs pipit in a terminal, presses Ctrl+C once it has shown `pattern`, and returns its result.
function process.interrupt(arguments, pattern)
  local job = process.start { "script", "-qefc", 'echo pid $$; exec "$PIPIT" ' .. arguments, "/dev/null",
    env = { PIPIT = process.executable, SHELL = "sh" } }
  process.wait_for("progress", function() return job:stdout():find(pattern) end)
  process.run { "sh", "-c", "kill -INT " .. job:stdout():match "pid (%d+)", status = 0 }
  return job:wait()
end

return process
