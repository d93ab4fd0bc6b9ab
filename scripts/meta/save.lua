---@meta
--- # Saved data and files

---Keeps a value for the next time that this game is played. A game has room for 1,000 keys and 4 MB.
---@param key string
---@param value any Numbers, strings, booleans and tables of them; `nil` forgets the key
function save(key, value) end

---Returns a copy of what was saved. Two keys are Pipit's own: `"@date"` is `{ year, month, day }`, and `"@level"` is
---the level that was opened, if any. Outside a handler, it returns what had been saved when the game began.
---@param key string
---@param default? any What to return if nothing was saved
---@return any
function saved(key, default) end

---Reads one of the game's own files, while the script loads. A `.json` file comes back as a table, and any other as
---text. The script must be the `main.lua` of a folder of its own.
---@param name string
---@return any
function read(name) end
