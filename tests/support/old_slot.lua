--- The name under which 0.1.0 kept a game's files. `path` is its script, or a shipped game's name.
return function(word, path)
  local function mix(hash, value)
    hash = (hash ~ value) * 0x9E3779B97F4A7C15 + 1
    hash = (hash ~ hash >> 32) * 0xD6E8FEB86659FD93
    return hash ~ hash >> 29
  end
  local hash, bytes = 0x5069706974, 0
  for index = 1, #path do
    bytes = bytes << 8 | path:byte(index)
    if index % 8 == 0 then hash = mix(hash, bytes) end
  end
  return ("%s-%016x"):format(word, mix(hash + #path, bytes))
end
