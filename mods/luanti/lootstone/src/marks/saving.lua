-- Keeps marks through unloading and restarts. A mark follows the game's own text as a Lua comment, so that the
-- game reads that text as it wrote it, with Lootstone or without.
local use = ...
local clock, faults, marks = use("clock"), use("faults"), use("marks/marks")

local START, END = "\n--", " lootstone"
-- The engine aborts on saved data of about 64 kB.
local LONGEST_SAVED_DATA = 65000

-- Times are saved relative to the moment of saving, since the clock starts afresh with the server.
---@return Mark
local function shifted(mark, shift_ms)
	local copy = { no_magnet = mark.no_magnet and true or nil }
	for _, role in ipairs(marks.ROLES) do
		if mark[role] then
			assert(type(mark[role].name) == "string", "a drop's mark names no player")
			copy[role] = { name = mark[role].name, at_ms = mark[role].at_ms + shift_ms }
		end
	end
	return copy
end

local function with_mark(entity, text)
	local mark = marks.current(entity)
	if mark and #text < LONGEST_SAVED_DATA and text:find("^return") then
		return text .. START .. core.write_json(shifted(mark, -clock.now_ms)) .. END
	end
end

local function restore(entity, json, inactive_s)
	local mark = core.parse_json(json)
	marks.of[entity] = mark and shifted(mark, clock.now_ms - 1000 * (inactive_s or 0))
end

-- Returns the game's own text, and the mark's JSON if there is one.
local function split(text)
	if text:sub(-#END) == END then
		local own, json = text:match("^(return.*)\n%-%-([^\n]*)" .. END .. "$")
		return own or text, json
	end
	-- Version 0.1.0 kept the mark in the game's table. For a player called "lootstone" that made a text which
	-- starts with "local", and which the game takes for an item's name.
	local data = (text:find("^return.*lootstone") or text:find("^local .*lootstone"))
		and core.deserialize(text, true)
	if type(data) ~= "table" or type(data.lootstone) ~= "string" then
		return text
	end
	local json = data.lootstone
	data.lootstone = nil
	return core.serialize(data), json
end

local function without_mark(entity, text, inactive_s)
	local own, json = split(text)
	if json then
		faults.contain(restore, entity, json, inactive_s)
	end
	return own
end

return function(definition)
	local save, activate = definition.get_staticdata, definition.on_activate
	definition.get_staticdata = save
		and function(entity, ...)
			local text = save(entity, ...)
			return faults.contain(with_mark, entity, text) or text
		end
	function definition.on_activate(entity, text, inactive_s, ...)
		return activate(
			entity,
			faults.contain(without_mark, entity, text, inactive_s) or text,
			inactive_s,
			...
		)
	end
end
