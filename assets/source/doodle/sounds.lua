-- Doodle's sounds: soft and wooden, in C.
local synth = require "lib.synth"

local tone, noise, mix, tune = synth.tone, synth.noise, synth.mix, synth.tune
local WOOD = { wave = "wood", decay = 3, ring = 0.2 }

synth.save("doodle/tap.wav", tone { from = "G5", to = "C5", length = 0.06, wave = "wood", decay = 4 }, 0.3)
synth.save("doodle/scratch.wav", noise { from = 3000, to = 4200, length = 0.07, attack = 0.02, width = 0.7 }, 0.09)
synth.save("doodle/refuse.wav", tune("D3 C#3", 0.07, { wave = "triangle", decay = 1 }), 0.3)
synth.save("doodle/second.wav", tone { from = "C6", length = 0.05, wave = "wood", decay = 5 }, 0.2)
synth.save("doodle/won.wav", tune("C5 E5 G5 C6 . G5 C6 - -", 0.08, WOOD), 0.45)

synth.save("doodle/blot.wav",
  tone { from = 160, to = 520, length = 0.11, decay = 1, vibrato = 0.1, vibrato_rate = 45 }, 0.25)

synth.save("doodle/knock.wav", mix {
  tone { from = 210, to = 120, length = 0.09, decay = 4 },
  noise { from = 1400, length = 0.03, decay = 4, volume = 0.4 },
}, 0.35)

synth.save("doodle/lost.wav", mix {
  tone { from = "E7", to = "A6", length = 0.12, wave = "flute" }, 0.16, tune("G4 F#4 F4 E4 - -", 0.11, WOOD),
}, 0.45)
