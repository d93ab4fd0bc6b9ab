-- The links, paths and commands that the docs name are all there.
local t = require "support"

local pages = { "README.md" }
for _, name in ipairs(t.list(t.root .. "/docs")) do
  if name:match "%.md$" then pages[#pages + 1] = "docs/" .. name end
end

local function read(page) return t.read(t.root .. "/" .. page) end
local function without_examples(text) return (text:gsub("```.-```", "")) end

--- Runs `inspect(page, text, complain)` on every page, and fails with all the complaints at once.
local function check_pages(inspect)
  local complaints = {}
  for _, page in ipairs(pages) do
    inspect(page, read(page), function(...) complaints[#complaints + 1] = page .. ": " .. string.format(...) end)
  end
  t.equal(table.concat(complaints, "\n"), "")
end

-- Links.

local function has_heading(page, anchor)
  for heading in ("\n" .. without_examples(read(page))):gmatch "\n#+ ([^\n]*)" do
    if heading:lower():gsub("[^%w _%-\128-\255]", ""):gsub(" ", "-") == anchor then return true end
  end
  return false
end

t.case("every link leads to a file, and to a heading in it", function()
  check_pages(function(page, text, complain)
    for link in without_examples(text):gsub("`[^`\n]*`", ""):gmatch "%]%(([^):]+)%)" do
      local file, anchor = link:match "^([^#]*)#?(.*)$"
      local target = file == "" and page or (page:match ".*/" or "") .. file
      if not t.exists(t.root .. "/" .. target) or (anchor ~= "" and not has_heading(target, anchor)) then
        complain("the link %s leads nowhere", link)
      end
    end
  end)
end)

t.case("the README leads to every page, and some page shows every picture", function()
  local all = ""
  for _, page in ipairs(pages) do
    all = all .. read(page)
    if page ~= "README.md" then t.contains(read "README.md", "(" .. page) end
  end
  for _, name in ipairs(t.list(t.root .. "/docs/images")) do t.truthy(all:find("images/" .. name, 1, true), name) end
end)

-- Paths.

local function is_top_folder(name)
  return ({ engine = 1, scripts = 1, assets = 1, tests = 1, docs = 1, [".ci"] = 1 })[name]
end

--- Where a path would be in the checkout, or nil if it is not meant as one of the project's.
local function in_checkout(path)
  local first = path:match "^[^/]+"
  if path:find "%u%u" then return nil end -- such as tests/cli/NAME.lua
  if is_top_folder(first) then return t.root .. "/" .. path end
  if path:find "%.[ch]$" or (path:find "/$" and t.exists(t.root .. "/engine/" .. first)) then
    return t.exists(t.root .. "/engine/" .. first) and t.root .. "/engine/" .. path or nil
  end
end

t.case("every path into the project is there", function()
  check_pages(function(_, text, complain)
    for path in text:gsub("%]%b()", ""):gmatch "%f[%w._/$~%-][%w._%-]+/[%w._/%-]*" do
      local place = in_checkout((path:gsub("%.$", "")))
      if place and not t.exists(place) then complain("there is no %s", path) end
    end
  end)
end)

t.case("every source that is named without its folder is there", function()
  local sources = t.run { "find", "engine", "tests", "-name", "*.[ch]", cwd = t.root, status = 0 }.stdout
  check_pages(function(_, text, complain)
    for name in without_examples(text):gmatch "[%s`(]([%l_]+%.[ch])%f[%W]" do
      if not sources:find("/" .. name .. "\n", 1, true) then complain("there is no %s", name) end
    end
  end)
end)

-- Commands.

--- Each piece of code in a page: a line of an example, or what stands between backticks.
local function each_code(text, visit)
  for language, example in text:gmatch "```(%w*)\n(.-)```" do
    if language == "sh" or language == "console" then
      for line in example:gsub("\\\n", ""):gmatch "[^\n]+" do visit((line:gsub("^%$ ", ""):gsub("%s#.*", ""))) end
    end
  end
  for code in without_examples(text):gmatch "`([^`]+)`" do visit(code) end
end

local function read_helps()
  local helps = {}
  for name in t.ok { "--help" }.stdout:gmatch "\n  (%l+)" do helps[name] = t.ok { name, "--help" }.stdout end
  return helps
end

local function takes(help, option)
  return option == "--version" or help:find(option:gsub("%-", "%%-") .. "%f[^%w%-]")
end

t.case("every pipit command takes the options that it is shown with", function()
  local helps = read_helps()
  check_pages(function(_, text, complain)
    each_code(text, function(code)
      local words = (" " .. code):match "[ ']pipit ([^|;]*)" or code:match "^%./run ([^|;]*)" or ""
      local help = helps[words:match "^%l+"] or helps.play
      for option in (words:find "^%u" and "" or words):gmatch "%-%-%l[%l%-]*" do
        if not takes(help, option) then complain("`%s` takes no %s", code, option) end
      end
    end)
  end)
end)

t.case("every option that is named alone is some command's", function()
  local all = ""
  for _, help in pairs(read_helps()) do all = all .. help end
  local of_other_programs = { ["--sshlogin"] = true }
  check_pages(function(_, text, complain)
    each_code(text, function(code)
      local option = code:match "^%-%-%l[%l%-]*"
      if option and not takes(all, option) and not of_other_programs[option] then
        complain("nothing takes %s", option)
      end
    end)
  end)
end)

t.case("the word after pipit is a command, a shipped game or one that the docs make", function()
  local known = read_helps()
  for _, game in ipairs(t.json { "list" }.games) do known[game.name] = true end
  for _, page in ipairs(pages) do
    for name in read(page):gmatch " new (%l+)" do known[name] = true end
  end
  check_pages(function(_, text, complain)
    each_code(text, function(code)
      local program, word = (code .. " "):match "^(%S+) (%l[%l/_]*)%s"
      local is_runs_own = program == "./run" and read("run"):find("%f[%w]" .. word .. "%f[%W]")
      if (program == "pipit" or program == "./run") and not known[word] and not is_runs_own then
        complain("`%s` names no command or game", code)
      end
    end)
  end)
end)

t.case("every stage of CI and every case of a test that is named is there", function()
  check_pages(function(_, text, complain)
    each_code(text, function(code)
      for stage in (code:match "^%.ci/run (%l.*)" or ""):gmatch "%S+" do
        if not read(".ci/run"):find("stage_" .. stage .. "()", 1, true) then complain("CI has no stage %s", stage) end
      end
      local file, words = code:match 'tests/run (%S+) "(.-)"'
      if file and not (t.exists(t.root .. "/" .. file) and read(file):find(words, 1, true)) then
        complain("%s has no case about %q", file, words)
      end
    end)
  end)
end)
