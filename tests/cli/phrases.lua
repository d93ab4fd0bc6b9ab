-- A lesson's table of phrases: its mistakes, and whether the shipped ones are whole.
local t = require "support"
local play = require "support.play"

local LANGUAGES = { "ar", "de", "es", "fr", "zh" }

local function shipped(language) return dofile(("%s/scripts/lib/phrases/%s.lua"):format(t.root, language)) end

local function lesson_with(phrases) return 'extends "ball"\nlesson { phrases = ' .. phrases .. ", {} }" end

t.case("a table of the wrong shape is explained", function()
  for phrases, message in pairs {
    ['"de"'] = 'phrases must be a table, such as require "lib.phrases.de"',
    ['{ "Weiter" }'] = "each phrase is English and its translation",
    ["{ Next = 1 }"] = "each phrase is English and its translation",
    ['{ Next = "a\\0b" }'] = "the phrase for 'Next' is not UTF-8 text",
    ['{ Next = ("x"):rep(400) }'] = "a phrase can have 380 bytes",
    ['{ ["time %.2f s"] = "Zeit %s" }'] = "the phrase for 'time %.2f s' must have the same % marks",
    ['{ ["time %.2f s"] = "Zeit" }'] = "the same % marks",
    ['{ ["time %.2f s"] = "%.2f %" }'] = "the same % marks",
    ['{ ["%.3f %s up"] = "%s %.3f" }'] = "in the same order",
  } do
    local refusal = play.refusal(lesson_with(phrases))
    t.contains(refusal, "game.lua:2: ")
    t.contains(refusal, message)
  end
end)

t.case("each shipped table loads, and has every phrase that another has", function()
  t.equal(#t.list(t.root .. "/scripts/lib/phrases"), #LANGUAGES)
  for i, language in ipairs(LANGUAGES) do
    t.ok { "check", t.write("game.lua", lesson_with(("require 'lib.phrases.%s'"):format(language))) }
    local own = shipped(language)
    for english in pairs(shipped(LANGUAGES[i % #LANGUAGES + 1])) do
      assert(own[english], ("%s lacks '%s'"):format(language, english))
    end
  end
end)

t.case("every phrase that the engine asks for by name is shipped", function()
  local german, count = shipped "de", 0
  for _, folder in ipairs(t.list(t.root .. "/engine/studio")) do
    local path = t.root .. "/engine/studio/" .. folder
    for _, file in ipairs(t.list(path)) do
      local source = t.read(path .. "/" .. file):gsub('"%s*\n%s*"', "")
      for english in source:gmatch 'phrase[_in]*%([^,"]+,%s*"(.-)"%)' do
        assert(german[english], ("no table has '%s', of %s"):format(english, file))
        count = count + 1
      end
    end
  end
  assert(count > 10, "the phrases were not found")
end)
