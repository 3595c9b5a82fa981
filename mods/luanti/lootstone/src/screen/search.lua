-- The search box of one open screen. It finds items by the name that its player sees, and by their id.
local use = ...
local items = use("drops/items")

local LONGEST_BYTES = 100
-- Translating a name is slow, so a screen's first search takes a few steps.
local NAMES_PER_TRY = 250

local function two_bytes(code)
	return string.char(0xc0 + math.floor(code / 64), 0x80 + code % 64)
end

-- Lua knows only ASCII's capitals. These are the others of Latin, Greek and Cyrillic:
-- the first and the last of a run, their spacing, and the way to the small letter.
local SMALL = {}
for _, row in ipairs({
	{ 0xc0, 0xd6, 1, 32 },
	{ 0xd8, 0xde, 1, 32 },
	{ 0x100, 0x136, 2, 1 },
	{ 0x139, 0x147, 2, 1 },
	{ 0x14a, 0x176, 2, 1 },
	{ 0x179, 0x17d, 2, 1 },
	{ 0x391, 0x3a9, 1, 32 },
	{ 0x400, 0x40f, 1, 80 },
	{ 0x410, 0x42f, 1, 32 },
}) do
	for code = row[1], row[2], row[3] do
		SMALL[two_bytes(code)] = two_bytes(code + row[4])
	end
end

local function lower(text)
	return (text:lower():gsub("[\195-\208][\128-\191]", SMALL))
end

local function has_all(text, words)
	for _, word in ipairs(words) do
		if not text:find(word, 1, true) then
			return false
		end
	end
	return true
end

---@class Search
---@field text string what is in the box
---@field language string
---@field names table<string, string> by item, in lower case
local search = {}

---@param language string
---@return Search
function search.new(language)
	return { text = "", language = language, names = {} }
end

---@param box Search
---@param typed string as the client sent it
---@return boolean is_changed
function search.type(box, typed)
	if #typed > LONGEST_BYTES then
		-- The cut may fall inside a character.
		typed = typed:sub(1, LONGEST_BYTES):gsub("[\192-\255][\128-\191]*$", "")
	end
	local before = box.text
	box.text = items.plain(typed):trim()
	return box.text ~= before
end

local function learn_names(box, offered)
	local left = NAMES_PER_TRY
	for _, item in ipairs(offered) do
		if not box.names[item] then
			if left == 0 then
				return false
			end
			box.names[item], left = lower(items.shown_name(item, box.language)), left - 1
		end
	end
	return true
end

---@param box Search
---@param offered string[] items
---@return string[]? found those with every word, and first those that have them in their name. Nil means try again.
function search.filter(box, offered)
	if box.text == "" then
		return offered
	elseif not learn_names(box, offered) then
		return nil
	end
	local words, by_name, by_id = lower(box.text):split(" "), {}, {}
	for _, item in ipairs(offered) do
		if has_all(box.names[item], words) then
			table.insert(by_name, item)
		elseif has_all(box.names[item] .. " " .. item:lower(), words) then
			table.insert(by_id, item)
		end
	end
	table.insert_all(by_name, by_id)
	return by_name
end

return search
