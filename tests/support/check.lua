-- Assertions. Each takes what was got, then what was expected, then an optional label.
local check = {}

local LONGEST_SHOWN = 2000

local function show(value)
  if type(value) == "string" then return '"' .. value .. '"' end
  if math.type(value) == "float" and tonumber(tostring(value)) ~= value then return ("%.17g"):format(value) end
  if type(value) ~= "table" then return tostring(value) end
  local items, fields = {}, {}
  for index, item in ipairs(value) do items[index] = show(item) end
  for key, item in pairs(value) do
    if not items[key] then fields[#fields + 1] = tostring(key) .. " = " .. show(item) end
  end
  table.sort(fields)
  return "{ " .. table.concat(table.move(fields, 1, #fields, #items + 1, items), ", ") .. " }"
end

local function shorten(text)
  return #text > LONGEST_SHOWN and text:sub(1, LONGEST_SHOWN) .. "..." or text
end

local function expect(holds, got, expected, label)
  if holds then return end
  error(("%s\nexpected %s\n     got %s"):format(label or "", shorten(expected), shorten(show(got))), 0)
end

--- The path to the first place where two values differ and what each holds there, or nil.
local function difference(a, b, path)
  if type(a) ~= "table" or type(b) ~= "table" then return a ~= b and path or nil, a, b end
  for _, side in ipairs { a, b } do
    for key in pairs(side) do
      local place, left, right = difference(a[key], b[key], path .. "[" .. show(key) .. "]")
      if place then return place, left, right end
    end
  end
end

--- Tables are compared by content.
function check.equal(got, expected, label)
  local place, left, right = difference(got, expected, "")
  if place then expect(false, left, show(right), (label or "") .. place) end
end

function check.differs(got, other, label)
  expect(difference(got, other, ""), got, "anything else", label)
end

function check.near(got, expected, tolerance, label)
  tolerance = tolerance or 1e-9
  local holds = type(got) == "number" and math.abs(got - expected) <= tolerance
  expect(holds, got, show(expected) .. " ± " .. tolerance, label)
end

function check.between(got, low, high, label)
  expect(type(got) == "number" and got >= low and got <= high, got, low .. " to " .. high, label)
end

function check.truthy(got, label)
  expect(got, got, "a true value", label)
  return got
end

function check.contains(text, part, label)
  expect(type(text) == "string" and text:find(part, 1, true), text, "text with " .. show(part), label)
end

function check.lacks(text, part, label)
  expect(type(text) == "string" and not text:find(part, 1, true), text, "text without " .. show(part), label)
end

--- Returns the captures of the Lua pattern.
function check.matches(text, pattern, label)
  expect(type(text) == "string" and text:find(pattern), text, "text matching " .. show(pattern), label)
  return text:match(pattern)
end

return check
