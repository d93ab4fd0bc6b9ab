-- The game menu's covers: a moment of each shipped game, played by build/pipit and cropped by ImageMagick.
local output = require "lib.output"

local PIPIT = "../../build/pipit"

-- How each is played, and which part of its screen is kept, as WIDTHxHEIGHT+X+Y.
local TITLE_SCREEN = { "--ticks 40", "420x315+30+40" }
local MOMENTS = {
  ball = { "--ticks 100", "400x300+0+85" },
  classic = { "--ticks 430 --bot expert", "640x480+120+120" },
  daily = { "--ticks 430 --bot expert", "420x315+0+200" },
  doodle = { "--ticks 20 --level ../levels/siege.json", "750x562+0+470" },
  ember = { "--ticks 60", "240x180+30+0" },
  flappy = { "--ticks 430 --bot expert", "440x330+0+30" },
  platformer = { "--ticks 1", "240x180+5+125" },
  pocket = { "--ticks 430 --bot expert", "288x216+0+70" },
  volley = { "--ticks 430 --bot expert", "440x330+100+70" },
  ["lessons/bouncing"] = { "--ticks 8", "240x180+0+250" },
  ["lessons/drag"] = { "--ticks 150 --set height=30 --set parachute=20", "360x270+100+20" },
  ["lessons/feel"] = { "--ticks 1", "300x225+0+15" },
  ["lessons/gravity"] = { "--ticks 45 --set rival=moon", "440x330+0+0" },
  ["lessons/hitboxes"] = { "--ticks 100", "240x180+0+30" },
  ["lessons/jump"] = { "--ticks 1", "300x225+0+175" },
  ["lessons/projectile"] = { "--ticks 40 --set basket=35", "360x270+10+110" },
  ["lessons/spring"] = { "--ticks 1", "480x360+20+10" },
  ["lessons/timestep"] = { "--ticks 100", "440x330+0+0" },
}

local function screenshot(name, options)
  local command = ("%s sim %s %s --screenshot /dev/fd/3 3>&1 >/dev/null"):format(PIPIT, name, options)
  local pipe <close> = assert(io.popen(command))
  return pipe:read "a"
end

local list <close> = assert(io.popen(PIPIT .. " list"))
for name in list:read "a":gsub("\nYours\n.*", ""):gmatch "\n  (%S+)" do
  local options, crop = table.unpack(MOMENTS[name] or TITLE_SCREEN)
  local convert = 'convert - -crop %s +repage -resize 288x216! -strip -quality 88 "$file"'
  output.write("covers/" .. name .. ".jpg", screenshot(name, options), convert:format(crop))
end
