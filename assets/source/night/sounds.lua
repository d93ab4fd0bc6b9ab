-- A lullaby on a music box, in G major like Flappy's effects.
local synth = require "lib.synth"

local STEP = 0.45

local MELODY = [[
  B5 - G5 | E5 - B5 | A5 - G5 | D5 - - | E5 G5 C6 | B5 - G5 | A5 - F#5 | G5 - - |
  D6 - B5 | C6 - E5 | B5 - G5 | A5 - - | G5 E5 C5 | D5 - B5 | A5 G5 F#5 | G5 - - ]]

local ACCOMPANIMENT = [[
  G3 D4 B4 | E3 B3 G4 | C4 E4 G4 | G3 D4 B4 | C4 G4 E4 | G3 D4 B4 | D4 A4 C5 | G3 D4 B4 |
  G3 D4 B4 | A3 E4 A4 | E3 B3 G4 | D4 F#4 A4 | C4 G4 E4 | G3 D4 G4 | D4 A4 C5 | G3 D4 B4 ]]

synth.save("night/music.ogg", synth.loop(synth.mix {
  synth.echo(synth.tune(MELODY, STEP, { wave = "bell", decay = 6, ring = 1 }), STEP, 0.25),
  synth.tune(ACCOMPANIMENT, STEP, { decay = 4, ring = 1.2, volume = 0.7 }),
}, 16 * 3 * STEP), 0.2)
