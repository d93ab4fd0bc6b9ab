-- Clones the last commit, builds it, installs it three ways and deletes the clone. Each copy must then work.
local t = require "support"

local home = t.path ""
local BUILD_SECONDS = 1800

local function shell(line) t.run { "sh", "-ec", line, status = 0, timeout = BUILD_SECONDS } end

t.run { "git", "clone", "--quiet", "file://" .. t.root, "clone", status = 0 }
shell [[
  cmake -S clone -B clone/build -G Ninja -DCMAKE_BUILD_TYPE=Debug
  cmake --build clone/build
  cmake --install clone/build --prefix "$PWD/installed here"
  cpack --config clone/build/CPackConfig.cmake -B packages
  mkdir tarball && tar -xzf packages/pipit-*.tar.gz -C tarball --strip-components 1
  dpkg-deb --extract packages/pipit_*.deb deb
  dpkg-deb --field packages/pipit_*.deb Depends >depends
  clone/build/pipit list --json >list.json
  rm -rf clone
]]

local function names(listing)
  local found = {}
  for name in listing:gmatch '"name": ?"(.-)"' do found[#found + 1] = name end
  return found
end

local shipped = names(t.read "list.json")

for _, folder in ipairs { "installed here", "tarball", "deb/usr" } do
  local prefix = home .. folder
  local function pipit(...) return t.run { prefix .. "/bin/pipit", status = 0, ... } end

  t.case(folder .. ": every game is listed and runs", function()
    t.equal(names(pipit("list", "--json").stdout), shipped)
    t.between(#shipped, 10, math.huge)
    for _, game in ipairs(shipped) do pipit("sim", game, "--ticks", 30, "--screenshot", "frame.png") end
    pipit("check", "flappy")
  end)

  t.case(folder .. ": a variant is made and played in a window", function()
    pipit("new", "mine")
    local window = t.window { "mine", "--trace", "trace.jsonl", program = prefix .. "/bin/pipit" }
    window:key "space"
    window:wait_for("play to start", function()
      return t.exists "trace.jsonl" and t.read("trace.jsonl"):find '"playing"'
    end)
    t.equal(window:quit().status, 0)
  end)

  t.case(folder .. ": the desktop entry, icon and man page are sound", function()
    t.equal(t.run { "desktop-file-validate", prefix .. "/share/applications/pipit.desktop", status = 0 }.stdout, "")
    t.equal(t.image(prefix .. "/share/icons/hicolor/256x256/apps/pipit.png").width, 256)
    local manual = t.run { "groff", "-k", "-man", "-ww", "-Tascii", "-P-cbou", prefix .. "/share/man/man1/pipit.1" }
    t.equal(manual.stderr, "")
    t.contains(manual.stdout, "pipit replay FILE")
    t.contains(manual.stdout, "--ticks N")
    t.truthy(t.exists(prefix .. "/share/bash-completion/completions/pipit"))
  end)
end

t.case("a link to the installed program finds the games", function()
  t.run { "ln", "-s", home .. "tarball/bin/pipit", "pipit", status = 0 }
  t.run { "./pipit", "sim", "flappy", "--ticks", 1, status = 0 }
end)

t.case("the .deb names the libraries and fonts that it needs", function()
  for _, name in ipairs { "libsdl2-2.0", "libsdl2-mixer", "fonts-inter" } do
    t.contains(t.read(home .. "depends"), name)
  end
end)
