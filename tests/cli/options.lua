-- Arguments and tables of options, throughout the script API.
local t = require "support"
local play = require "support.play"

t.case("the narrower of two fields wins, however the table lies in memory", function()
  t.equal(play.printed([[
    local own = {}
    for i = 1, 40 do own["f" .. i] = 0 end
    kind("crate", { fields = own })
    on("tick", function()
      for extra = 0, 40 do
        local fields = { size = 10, width = 20, hit_size = 4, hit_height = 6 }
        for i = 1, extra do fields["f" .. i] = i end
        local crate = spawn("crate", fields)
        assert(crate.width == 20 and crate.height == 10 and crate.hit_width == 4 and crate.hit_height == 6)
      end
      print(#bodies())
    end)
  ]], 1), { "41" })
end)
