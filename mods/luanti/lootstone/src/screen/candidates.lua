-- The items that the screen offers to ignore: those a player carries, those lying near, then the game's others.
local NEAR = 16

local catalogue

local function sorted(set)
	local names = {}
	for name in pairs(set) do
		table.insert(names, name)
	end
	table.sort(names)
	return names
end

local function carried(player)
	local names = {}
	for _, stack in ipairs(player:get_inventory():get_list("main") or {}) do
		names[stack:get_name()] = true
	end
	return sorted(names)
end

local function lying_near(player)
	local names = {}
	for _, object in ipairs(core.get_objects_inside_radius(player:get_pos(), NEAR)) do
		local entity = object:get_luaentity()
		if entity and entity.name == "__builtin:item" then
			names[(entity.itemstring or ""):match("%S*")] = true
		end
	end
	return sorted(names)
end

local function listed_by_the_game()
	local names = {}
	for name, definition in pairs(core.registered_items) do
		if
			(definition.description or "") ~= ""
			and core.get_item_group(name, "not_in_creative_inventory") == 0
		then
			names[name] = true
		end
	end
	return sorted(names)
end

---@param ignored string[] which are left out
---@return string[] items
return function(player, ignored)
	catalogue = catalogue or listed_by_the_game()
	local found, is_taken = {}, { [""] = true }
	for _, entry in ipairs(ignored) do
		is_taken[entry] = true
	end
	for _, names in ipairs({ carried(player), lying_near(player), catalogue }) do
		for _, name in ipairs(names) do
			if not is_taken[name] and core.registered_items[name] then
				is_taken[name] = true
				table.insert(found, name)
			end
		end
	end
	return found
end
