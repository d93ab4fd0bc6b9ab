-- Sounds in the encodings that editors offer, and on sound cards that are not stereo.
local t = require "support"

local function wav(tag, bits, block, extra, samples)
  local format = string.pack("<I2I2I4I4I2I2", tag, 1, 8000, 8000 * bits // 8, block, bits) .. extra
  return string.pack("<c4s4", "RIFF", string.pack("<c8s4c4s4", "WAVEfmt ", format, "data", samples))
end

local function check(call, name, bytes, status)
  t.write("game/" .. name, bytes)
  t.write("game/main.lua", ('game {}\non("tick", function() %s %q end)'):format(call, name))
  return t.pipit { "check", "game", "--ticks", 2, status = status }.stderr
end

t.case("an ADPCM WAV plays as music", function()
  check("music", "tune.wav", wav(0x11, 4, 256, string.pack("<I2I2", 2, 505), ("\0"):rep(256 * 40)), 0)
end)

t.case("an encoding that cannot be played is named", function()
  t.contains(check("sound", "wide.wav", wav(3, 64, 8, "", ("\0"):rep(800)), 1), "cannot play a 64-bit float WAV")
  local flac = string.pack("<c26s1", "OggS\0\2", "\51") .. string.pack("c51", "\127FLAC")
  t.contains(check("music", "tune.ogg", flac, 1), "cannot play FLAC in an Ogg file")
end)

t.case("80 seconds are 80 seconds on a card with eight channels", function()
  local bindings = ""
  for channel = 0, 7 do bindings = bindings .. ("bindings.%d { slave a channel %d }\n"):format(channel, channel) end
  t.write("alsa.conf", "pcm.default { type multi slaves.a { pcm { type null } channels 8 }\n" .. bindings .. "}")
  t.write("game/long.wav", wav(1, 8, 1, "", ("\128"):rep(8000 * 80)))
  t.write("game/main.lua", 'game {}\non("tick", function() sound "long.wav" end)')
  local env = { SDL_VIDEODRIVER = "dummy", SDL_AUDIODRIVER = "alsa", ALSA_CONFIG_PATH = t.path "alsa.conf" }
  t.equal(t.ok { "game", "--frames", 8, "--uncapped", env = env }.stderr, "")
end)
