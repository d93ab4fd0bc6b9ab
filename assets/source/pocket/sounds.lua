-- Square-wave bleeps, as an old handheld would make.
local synth = require "lib.synth"

synth.save("pocket/flap.wav", synth.tone { from = 330, to = 660, length = 0.07, wave = "square", decay = 1 }, 0.16)
synth.save("pocket/score.wav", synth.tune("D6 G6 -", 0.06, { wave = "square", decay = 0.6 }), 0.16)
synth.save("pocket/crash.wav", synth.mix {
  synth.noise { from = 3000, to = 300, length = 0.18 },
  synth.tune("G4 D4 B3 G3 -", 0.08, { wave = "square", decay = 0.5, volume = 0.6 }),
}, 0.35)
