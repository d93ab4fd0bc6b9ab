local synth = require "lib.synth"

local tone, noise, mix, tune = synth.tone, synth.noise, synth.mix, synth.tune

synth.save("platformer/jump.wav", tone { from = 190, to = 620, length = 0.17, wave = "triangle", vibrato = 0.06,
  vibrato_rate = 32 }, 0.35)
synth.save("platformer/land.wav", mix {
  tone { from = 150, to = 70, length = 0.08, decay = 3 }, noise { from = 700, to = 300, length = 0.05, volume = 0.4 },
}, 0.3)
synth.save("platformer/gulp.wav", mix {
  tone { from = 520, to = 260, length = 0.05 }, 0.05, tone { from = "E5", to = "C6", length = 0.12, wave = "flute" },
}, 0.35)
synth.save("platformer/splash.wav", mix {
  tone { from = 160, to = 520, length = 0.1 }, 0.04,
  noise { from = 2600, to = 700, length = 0.4, attack = 0.02, volume = 0.6 },
}, 0.45)
synth.save("platformer/onward.wav", tune("C5 E5 G5 C6 - G5 C6 -", 0.08, { wave = "wood", decay = 3, ring = 0.2 }), 0.4)
