-- What other mods may call. It is there even while Lootstone is off, so that they keep working.
local use = ...
local hooks, marks = use("hooks"), use("marks/marks")

local api = {}

---Sweeps the drops near `pos` into a ring round it, on one of the next server steps.
---@param pos {x: number, y: number, z: number}
---@param player_name? string whose land rights apply
---@return boolean queued
function api.gather(pos, player_name)
	for _, axis in ipairs({ "x", "y", "z" }) do
		assert(
			type(pos) == "table" and type(pos[axis]) == "number",
			"lootstone.gather: pos must be a position"
		)
	end
	assert(type(player_name or "") == "string", "lootstone.gather: player_name must be a string or nil")
	return hooks.sweep ~= nil and hooks.sweep(pos, player_name ~= "" and player_name or nil)
end

---Asks `veto` just before each pull and each move. If it returns true, the drop stays.
---@param veto fun(drop: ObjectRef, player_name: string): boolean?
function api.register_veto(veto)
	assert(type(veto) == "function", "lootstone.register_veto: veto must be a function")
	table.insert(hooks.vetoes, veto)
end

---Marks a dropped item so that magnets and sweeps leave it, or clears the mark.
---@param drop ObjectRef?
---@param marked boolean
---@return boolean is_a_drop
function api.set_no_magnet(drop, marked)
	assert(type(marked) == "boolean", "lootstone.set_no_magnet: marked must be true or false")
	local entity = drop and drop:get_luaentity()
	if not entity or entity.name ~= "__builtin:item" then
		return false
	end
	marks.edit(entity).no_magnet = marked or nil
	return true
end

return api
