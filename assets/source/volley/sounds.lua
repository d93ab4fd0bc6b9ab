local synth = require "lib.synth"

local tone, noise, mix, tune = synth.tone, synth.noise, synth.mix, synth.tune

synth.save("volley/hit.wav", mix {
  tone { from = 340, to = 210, length = 0.13, wave = "flute", decay = 3 },
  noise { from = 1500, length = 0.03, volume = 0.5 },
}, 0.55)
synth.save("volley/knock.wav", tone { from = 250, to = 190, length = 0.07, wave = "wood", decay = 4 }, 0.3)
synth.save("volley/jump.wav", tone { from = 170, to = 430, length = 0.12, wave = "triangle" }, 0.18)
synth.save("volley/point.wav", mix {
  noise { from = 900, to = 300, length = 0.14 },
  0.1, tone { from = 2100, length = 0.28, decay = 0.6, vibrato = 0.04, vibrato_rate = 38, volume = 0.3 },
}, 0.35)
synth.save("volley/win.wav", tune("F5 A5 C6 . A5 C6 F6 - -", 0.1, { wave = "bell", decay = 3, ring = 0.3 }), 0.4)
