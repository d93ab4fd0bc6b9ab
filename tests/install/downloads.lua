-- What `./run release` made: each download works where it is unpacked, and exports for every target.
-- Run it through tests/install/downloads, which gives it a Wine.
local t = require "support"

local RELEASE, home = t.build .. "/release", t.path "é 小鳥/"
local NO_WINDOW = { SDL_VIDEODRIVER = "dummy" }

t.run { "sh", "-ec", [[
  mkdir -p "$1/tarball" && cd "$1"
  unzip -q "$0"/pipit-*windows*.zip && mv pipit-*windows* zip
  tar -xzf "$0"/pipit-*linux*.tar.gz -C tarball --strip-components 1
  dpkg-deb --extract "$0"/pipit_*.deb deb]], RELEASE, home, status = 0 }

local DOWNLOADS = {
  { name = "the Windows zip", notices = "zip/NOTICES.txt", "wine", home .. "zip/pipit.com" },
  { name = "the tarball", notices = "tarball/share/doc/pipit/NOTICES.txt", home .. "tarball/bin/pipit" },
  { name = "the .deb", notices = "deb/usr/share/doc/pipit/NOTICES.txt", home .. "deb/usr/bin/pipit" },
}
local WINDOWS, TARBALL, DEB = table.unpack(DOWNLOADS)

local function run(program, ...)
  local command = { status = 0, env = NO_WINDOW, table.unpack(program) }
  return t.run(table.move({ ... }, 1, select("#", ...), #command + 1, command))
end

--- Exports Flappy, checks the archive, and gives the words that start the program in it.
local function exported(download, target)
  local archive, program = target .. ".zip", target == "windows" and "Flappy.exe" or "Flappy"
  run(download, "export", "flappy", "--for", target, "-o", archive)
  t.between(#t.read(archive), 1e6, 4e6, "bytes in " .. archive)
  t.run { "unzip", "-qj", archive, "-d", target, status = 0 }
  t.equal(t.list(target), { program, "NOTICES.txt" })
  for _, name in ipairs { "Lua.org", "Sam Lantinga", "FreeType", "HarfBuzz", "Open Font License" } do
    t.truthy(t.read(target .. "/NOTICES.txt"):find(name, 1, true), name .. " in the notices")
  end
  program = t.path(target .. "/" .. program)
  t.equal(t.read(program):find(t.root .. "/", 1, true), nil, "where the program names the builder's folder")
  return target == "windows" and { "wine", program } or { program }
end

for _, download in ipairs(DOWNLOADS) do
  t.case(download.name .. " plays its own copy of the games, and has its notices", function()
    t.contains(t.decode(run(download, "list", "--json").stdout).games[1].script, home)
    run(download, "new", "mine")
    run(download, "mine", "--frames", 5)
    t.contains(t.read(home .. download.notices), "Lua.org")
  end)

  for _, target in ipairs { "windows", "linux" } do
    t.case(download.name .. " exports a program for " .. target .. ", which plays as Pipit does", function()
      t.write("input.txt", "1 flap\n20 flap\n")
      run(exported(download, target), "--frames", 40, "--uncapped", "--seed", 1, "--input", "input.txt",
          "--trace", "exported.jsonl")
      t.ok { "sim", "flappy", "--ticks", 40, "--input", "input.txt", "--trace", "pipit.jsonl" }
      t.equal(t.read "exported.jsonl", t.read "pipit.jsonl")
    end)
  end

  t.case(download.name .. " exports a page", function()
    run(download, "export", "flappy", "--for", "web", "-o", "flappy.html")
    t.contains(t.read "flappy.html", "<title>Flappy</title>")
    t.lacks(t.read "flappy.html", "{{PIPIT_")
  end)
end

t.case("the tarball's program needs only the C library", function()
  local needed = {}
  for name in t.run { "objdump", "-p", TARBALL[1], status = 0 }.stdout:gmatch "NEEDED +lib(%S+)" do
    needed[#needed + 1] = name
  end
  t.equal(needed, { "m.so.6", "c.so.6" })
end)

t.case("the libraries that are compiled in draw as the system's do", function()
  for _, game in ipairs { "flappy", "lessons/gravity" } do
    run(DEB, "sim", game, "--ticks", 20, "--screenshot", "system.png")
    local expected = t.image "system.png"
    for _, download in ipairs { WINDOWS, TARBALL } do
      run(download, "sim", game, "--ticks", 20, "--screenshot", "own.png")
      local unlike = t.run { "compare", "-metric", "AE", "-fuzz", "25%", "own.png", "system.png", "null:" }.stderr
      t.between(tonumber(unlike:match "%S+"), 0, expected.width * expected.height / 500, game)
    end
  end
end)

t.case("they decode WAV, Ogg, MP3, PNG and JPEG", function()
  for _, file in ipairs { "flappy/flap.wav", "flappy/music.ogg", "covers/duo.jpg", "icon.png" } do
    t.write("game/" .. file:match "[^/]+$", t.read(t.root .. "/assets/" .. file))
  end
  t.write("game/quiet.mp3", ("\xFF\xFB\x90\x00" .. ("\0"):rep(413)):rep(20))
  t.write("game/main.lua", [[
    game {}
    body("a", { sprite = "duo.jpg" }); body("b", { sprite = "icon.png" })
    on("enter", function() sound "flap.wav"; sound "quiet.mp3"; music "music.ogg" end)]])
  for _, download in ipairs { WINDOWS, TARBALL } do t.equal(run(download, "game", "--frames", 20).stderr, "") end
end)

t.case("an exported Linux program plays in a real window", function()
  local window = t.window { "--trace", "trace.jsonl", program = exported(TARBALL, "linux")[1] }
  t.equal(window:title(), "Flappy")
  window:key "space"
  window:wait_for("play to start", function()
    return t.exists "trace.jsonl" and t.read "trace.jsonl":find '"playing"'
  end)
  t.equal(window:quit().status, 0)
end)

t.case("the site is there", function() t.contains(t.read(RELEASE .. "/web/index.html"), "Pipit") end)
