-- What the small variants add to Flappy's sounds, in the same key.
local synth = require "lib.synth"

local tone, noise, mix, tune = synth.tone, synth.noise, synth.mix, synth.tune

synth.save("gallery/coin.wav", tune("A6 D7 -", 0.05, { wave = "triangle", decay = 3, ring = 0.1 }), 0.26)
synth.save("gallery/shield.wav", tune("G4 D5 G5 B5 D6", 0.05, { wave = "flute", ring = 0.25, vibrato = 0.01 }), 0.38)
synth.save("gallery/shot.wav", tone { from = 1300, to = 380, length = 0.09, wave = "triangle" }, 0.26)

synth.save("gallery/pop.wav", mix {
  tone { from = 300, to = 1100, length = 0.06, decay = 1 },
  noise { from = 3200, to = 1200, length = 0.12, decay = 5, volume = 0.6 },
}, 0.45)

synth.save("gallery/flip.wav", mix {
  tone { from = "G3", to = "G5", length = 0.3, wave = "flute", attack = 0.05, decay = 1, vibrato = 0.04,
    vibrato_rate = 22 },
  noise { from = 400, to = 2500, length = 0.3, attack = 0.1, width = 0.3, volume = 0.4 },
}, 0.32)
