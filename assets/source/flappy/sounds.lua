-- Flappy's sounds. Everything with a pitch is in G major, so that effects never clash with the music.
local synth = require "lib.synth"

local tone, noise, mix, tune = synth.tone, synth.noise, synth.mix, synth.tune

-- Heard twice a second, so it is short, soft and mostly air.
synth.save("flappy/flap.wav", mix {
  noise { from = 500, to = 1700, length = 0.11, attack = 0.012, width = 0.6 },
  tone { from = 260, to = 560, length = 0.08, attack = 0.008, volume = 0.45 },
}, 0.32)

-- The pipit's own call: two rising notes.
synth.save("flappy/score.wav", mix {
  tone { from = "C6", to = "E6", length = 0.07, wave = "flute", decay = 1 },
  0.07, tone { from = "G6", length = 0.24, wave = "bell", decay = 4 },
}, 0.34)

synth.save("flappy/crash.wav", mix {
  tone { from = 190, to = 55, length = 0.22, wave = "triangle", decay = 3 },
  tone { from = 620, to = 560, length = 0.09, wave = "wood", decay = 4, volume = 0.5 },
  noise { from = 2200, to = 400, length = 0.14, decay = 4, volume = 0.7 },
  0.14, tone { from = "B5", to = "B4", length = 0.4, attack = 0.03, decay = 1.2, vibrato = 0.03, vibrato_rate = 16,
    volume = 0.16 },
}, 0.65)

synth.save("flappy/medal.wav", tune("G5 B5 D6 G6 -", 0.07, { wave = "bell", decay = 4, ring = 0.25 }), 0.38)
synth.save("flappy/swish.wav", noise { from = 2400, to = 600, length = 0.2, attack = 0.07, width = 0.5 }, 0.18)

local STEP = 0.3

local MELODY = [[
  B4 - D5 G5 - D5 | E5 - G5 D5 - - | C5 - E5 G5 - E5 | D5 - B4 A4 - - |
  B4 - D5 G5 - A5 | B5 - G5 E5 - - | C5 E5 G5 F#5 - A5 | G5 - - - - . |
  E5 - G5 C6 - B5 | B5 - G5 D5 - - | C5 - E5 A5 - G5 | F#5 - E5 D5 - - |
  E5 - G5 C6 - A5 | B5 - G5 E5 - D5 | C5 - E5 D5 - A4 | G4 - - - - . ]]

local HARP = [[
  G3 D4 G4 B3 D4 G4 | G3 E4 G4 B3 D4 G4 | C4 E4 G4 C4 E4 G4 | D4 G4 D4 A3 D4 F#4 |
  G3 D4 G4 B3 D4 G4 | G3 E4 G4 B3 E4 G4 | A3 E4 C4 A3 D4 F#4 | G3 D4 G4 B4 G4 D4 |
  C4 E4 G4 C4 E4 G4 | B3 D4 G4 B3 D4 G4 | A3 C4 E4 A3 C4 E4 | A3 D4 F#4 A3 D4 F#4 |
  C4 E4 G4 C4 E4 G4 | B3 E4 G4 B3 E4 G4 | A3 C4 E4 A3 D4 F#4 | G3 B3 D4 G3 D4 A3 ]]

local BASS = [[
  G2 - | E2 G2 | C3 - | D3 - | G2 - | E2 - | A2 D3 | G2 - |
  C3 - | G2 - | A2 - | D3 - | C3 - | E3 - | A2 D3 | G2 - ]]

synth.save("flappy/music.ogg", synth.loop(mix {
  synth.echo(tune(MELODY, STEP, { wave = "flute", attack = 0.04, decay = 1.3, ring = 0.12, vibrato = 0.003 }), STEP,
    0.25),
  tune(HARP, STEP, { wave = "wood", decay = 5, ring = 0.6, volume = 0.5 }),
  tune(BASS, 3 * STEP, { wave = "triangle", attack = 0.02, decay = 1.5, ring = 0.1, volume = 0.7 }),
}, 16 * 6 * STEP), 0.2)
