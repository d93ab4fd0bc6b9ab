-- Ember's effects, and a slow tune in A minor.
local synth = require "lib.synth"

local tone, noise, mix, tune = synth.tone, synth.noise, synth.mix, synth.tune
local function save(name, sound, peak) synth.save("ember/" .. name, sound, peak) end

save("jump.wav", tone { from = 260, to = 560, length = 0.1, wave = "triangle" }, 0.3)
save("land.wav", mix {
  tone { from = 130, to = 60, length = 0.07 }, noise { from = 600, length = 0.04, volume = 0.4 },
}, 0.3)
save("dash.wav", mix {
  noise { from = 900, to = 3600, length = 0.18, attack = 0.02 },
  tone { from = 180, to = 90, length = 0.1, volume = 0.7 },
}, 0.4)
save("crash.wav", mix {
  noise { from = 1500, to = 200, length = 0.28 },
  tone { from = 220, to = 50, length = 0.25, wave = "square", volume = 0.5 },
}, 0.45)
save("chime.wav", tune("A5 E6", 0.05, { wave = "bell", decay = 4, ring = 0.2 }), 0.3)
save("light.ogg", synth.echo(tune("A4 C5 E5 A5 B5 E6", 0.07, { wave = "bell", decay = 4, ring = 0.5 }), 0.2, 0.3), 0.4)

local STEP = 0.24
local MELODY = [[
  E5 - - A5 - B5 C6 - | A5 - - - F5 - E5 - | G5 - - E5 - G5 C6 - | B5 - - - G5 - D5 - |
  E5 - - A5 - B5 C6 - | D6 - C6 - A5 - F5 - | E5 - G5 - B5 - G5 - | A5 - - - - - . . ]]
local HARP = [[
  A3 E4 A4 C5 A4 E4 C4 E4 | F3 C4 F4 A4 F4 C4 A3 C4 | C3 G3 C4 E4 G4 E4 C4 G3 | G3 D4 G4 B4 G4 D4 B3 D4 |
  A3 E4 A4 C5 A4 E4 C4 E4 | D3 A3 D4 F4 A4 F4 D4 A3 | E3 B3 E4 G4 B4 G4 E4 B3 | A3 E4 A4 C5 E5 C5 A4 E4 ]]
save("dusk.ogg", synth.loop(mix {
  synth.echo(tune(MELODY, STEP, { wave = "flute", attack = 0.03, decay = 1.2, ring = 0.2 }), 3 * STEP, 0.3),
  tune(HARP, STEP, { wave = "triangle", decay = 4, ring = 0.5, volume = 0.6 }),
}, 64 * STEP), 0.22)
