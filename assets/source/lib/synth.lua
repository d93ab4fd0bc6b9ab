-- A small synthesiser. A sound is a list of samples at 44.1 kHz; times are in seconds and pitches in hertz.
-- Every voice fades in and out, so nothing clicks.
local output = require "lib.output"

local synth = {}

local RATE, TURN = 44100, 2 * math.pi
local SEMITONES = { C = -9, D = -7, E = -5, F = -4, G = -2, A = 0, B = 2 }

-- Waves as the strengths of their harmonics, which keeps them soft and free of aliasing.
local WAVES = {
  sine = { 1 },
  wood = { 1, 0, 0, 0.18 },
  flute = { 1, 0.22, 0.08 },
  bell = { 1, 0.35, 0.12, 0.1, 0, 0.04 },
  triangle = { 1, 0, -1 / 9, 0, 1 / 25 },
  square = { 1, 0, 1 / 3, 0, 1 / 5, 0, 1 / 7, 0, 1 / 9 },
  saw = { 1, 1 / 2, 1 / 3, 1 / 4, 1 / 5, 1 / 6, 1 / 7 },
}

local function samples(seconds) return math.floor(seconds * RATE + 0.5) end

-- The pitch of a note such as "A4", "F#5" or "Bb3". A number is already a pitch.
function synth.pitch(note)
  if type(note) == "number" then return note end
  local letter, accidental, octave = note:match("^([A-G])([#b]?)(%d)$")
  assert(letter, "not a note: " .. note)
  local semitones = SEMITONES[letter] + (({ ["#"] = 1, b = -1 })[accidental] or 0)
  return 440 * 2 ^ (octave - 4 + semitones / 12)
end

-- Calls next_sample(pitch) along a glide `from` one pitch `to` another, under an envelope that rises for `attack`
-- and then dies away. `decay` is the envelope's power: 1 fades evenly and 4 is a pluck.
local function voice(options, next_sample)
  local from, to = synth.pitch(options.from), synth.pitch(options.to or options.from)
  local sound, count, attack = {}, samples(options.length), samples(options.attack or 0.003)
  for i = 1, count do
    local envelope = math.min(i / attack, 1) * (1 - i / count) ^ (options.decay or 2)
    local wobble = 1 + (options.vibrato or 0) * math.sin(TURN * (options.vibrato_rate or 5.5) * i / RATE)
    sound[i] = (options.volume or 1) * envelope * next_sample(from * (to / from) ^ (i / count) * wobble)
  end
  return sound
end

-- Options: from, to, length, wave, volume, attack, decay, vibrato (a share of the pitch), vibrato_rate.
function synth.tone(options)
  local harmonics, phase = assert(WAVES[options.wave or "sine"], "no such wave"), 0
  return voice(options, function(pitch)
    local sum = 0
    phase = phase + TURN * pitch / RATE
    for n, strength in ipairs(harmonics) do
      if n * pitch < RATE / 2 then sum = sum + strength * math.sin(n * phase) end
    end
    return sum
  end)
end

-- Noise in a band around the pitch, up to 6 kHz. The options of a tone, and `width`: 0.1 whistles and 1 hisses.
function synth.noise(options)
  local seed, low, band = 1, 0, 0
  return voice(options, function(pitch)
    local step = 2 * math.sin(math.pi * pitch / RATE)
    seed = seed * 48271 % 2147483647
    low = low + step * band
    band = band + step * (seed / 2 ^ 30 - 1 - low - (options.width or 0.8) * band)
    return band * 0.5 / math.sqrt(step)
  end)
end

local function add(into, sound, offset, gain)
  for i = #into + 1, offset + #sound do into[i] = 0 end
  for i, sample in ipairs(sound) do into[offset + i] = into[offset + i] + sample * gain end
  return into
end

-- Sounds played together. A number in the list is the time at which the sounds after it start.
function synth.mix(parts)
  local mixed, offset = {}, 0
  for _, part in ipairs(parts) do
    if type(part) == "number" then offset = samples(part) else add(mixed, part, offset, 1) end
  end
  return mixed
end

-- Plays a score such as "C5 E5 - . G5", one word every `step` seconds: "-" holds the note before, "." rests and "|"
-- is only for the eye. `instrument` holds a tone's options; its notes sound for `ring` seconds longer than written.
function synth.tune(score, step, instrument)
  local parts, time = {}, 0
  for note, holds in score:gsub("|", " "):gmatch("([^%s-]+)([%s-]*)") do
    local length = step * (1 + select(2, holds:gsub("-", "")))
    if note ~= "." then
      local options = { from = note, length = length + (instrument.ring or 0) }
      table.move({ time, synth.tone(setmetatable(options, { __index = instrument })) }, 1, 2, #parts + 1, parts)
    end
    time = time + length
  end
  return synth.mix(parts)
end

-- The sound and three repeats, `delay` apart, each `gain` times as loud as the last.
function synth.echo(sound, delay, gain)
  local echoed = {}
  for n = 0, 3 do add(echoed, sound, samples(n * delay), gain ^ n) end
  return echoed
end

-- Exactly `length` long, with whatever rang on past the end folded onto the start, so that it loops without a seam.
function synth.loop(sound, length)
  local looped, count = {}, samples(length)
  for i = 1, count do looped[i] = 0 end
  for i, sample in ipairs(sound) do looped[(i - 1) % count + 1] = looped[(i - 1) % count + 1] + sample end
  return looped
end

local function wav(sound, peak)
  local loudest, words = 0, {}
  for _, sample in ipairs(sound) do loudest = math.max(loudest, math.abs(sample)) end
  for i, sample in ipairs(sound) do words[i] = string.pack("<i2", math.floor(sample / loudest * peak * 32767 + 0.5)) end
  local format = string.pack("<I2I2I4I4I2I2", 1, 1, RATE, 2 * RATE, 2, 16)
  return string.pack("<c4s4", "RIFF", string.pack("<c4c4s4c4s4", "WAVE", "fmt ", format, "data", table.concat(words)))
end

-- Saves a .wav or .ogg under assets/, scaled so that its loudest sample is `peak`: 0.5 unless given.
function synth.save(path, sound, peak)
  local encoder = path:match("%.ogg$") and 'oggenc --quiet --quality 2 --serial 1 -o "$file" -'
  output.write(path, wav(sound, peak or 0.5), encoder)
end

return synth
