-- Which kinds of node may take drops from the space round them, as far as their definitions tell.
local use = ...
local nodes = use("map/nodes")

---@class MachineKind
---@field reach? { low: vector, high: vector } what any such node reaches, seen from the node
---@field radius? integer what it reaches if it stores items
---@field is_known? boolean whether it surely takes drops

-- A hopper takes from above, also through a slab, and in VoxeLibre from beside that too.
local ABOVE = { low = vector.new(-1, 0, -1), high = vector.new(1, 2, 1) }
local HOPPER = { reach = ABOVE, is_known = true }
-- A drop on a slab lies lower than the air above the slab. The adjustable tube notes its own radius.
local VACUUM_TUBE =
	{ reach = { low = vector.new(-2, -2, -2), high = vector.new(2, 3, 2) }, radius = 0, is_known = true }
-- Where a game has these carts, any rail may carry one under a floor.
local HOPPER_CART = "mcl_minecarts:hopper_minecart"
local RAIL = { reach = { low = vector.new(-1, 1, -1), high = ABOVE.high } }
-- No definition tells how far a node's code looks. Logistica's vacuum chest reaches 3.
local ASSUMED_RADIUS = 5
local LONGEST_WATCH_INTERVAL_S = 2

local function mod_of(name)
	return name:match("^[^:]*")
end

-- Luanti 5.6 does not name the game's folder, but the game's stone comes from there.
local function is_the_games_own(name)
	local stones = core.get_modpath(mod_of(core.registered_aliases.mapgen_stone or "")) or ""
	local folder, path = stones:match("^.*[/\\]mods[/\\]"), core.get_modpath(mod_of(name)) or ""
	return path:sub(1, #(folder or "")) == folder
end

local function read(path)
	local file = assert(io.open(path, "rb"))
	local text = file:read("*a")
	file:close()
	return text
end

local naming_drops = {}

-- Code that takes drops has to know them by their entity's name, which a furnace's has no use for.
local function looks_for_drops(work)
	local source = debug.getinfo(work, "S").source
	if naming_drops[source] == nil then
		local is_read, text = pcall(read, source:sub(2))
		naming_drops[source] = is_read and text:find("__builtin:item", 1, true) ~= nil
	end
	return naming_drops[source]
end

-- By node name or "group:NAME".
local function list_abms()
	local abms = {}
	for _, abm in ipairs(core.registered_abms) do
		for _, name in ipairs(type(abm.nodenames) == "table" and abm.nodenames or { abm.nodenames }) do
			name = core.registered_aliases[name] or name
			abms[name] = abms[name] or {}
			table.insert(abms[name], abm)
		end
	end
	return abms
end

-- Returns the functions that the node runs by itself, and whether one runs often, whatever its neighbours.
local function ticks_of(name, node, abms)
	local ticks, is_watching, keys = { node.on_timer }, false, { name }
	for group, rating in pairs(node.groups or {}) do
		keys[#keys + 1] = rating ~= 0 and "group:" .. group or nil
	end
	for _, key in ipairs(keys) do
		for _, abm in ipairs(abms[key] or {}) do
			local is_steady = (abm.chance or 50) <= 1
				and (abm.interval or 10) <= LONGEST_WATCH_INTERVAL_S
				and #(abm.neighbors or {}) == 0
			-- Fire and weather visit whole groups, and are not the node's own doing.
			if is_steady or key == name or abm.mod_origin == mod_of(name) then
				table.insert(ticks, abm.action)
			end
			is_watching = is_watching or is_steady
		end
	end
	return ticks, is_watching
end

---@return MachineKind?
local function kind_of(name, node, abms)
	local ticks, is_watching = ticks_of(name, node, abms)
	if nodes.is_hazard(node) then
		return nil
	elseif nodes.is_in_any(node, { "hopper" }) or ticks[1] and name:find(":.*%f[%a]hopper") then
		return HOPPER
	elseif nodes.is_in_any(node, { "vacuum_tube" }) then
		return VACUUM_TUBE
	elseif nodes.is_in_any(node, { "rail" }) and core.registered_entities[HOPPER_CART] then
		return RAIL
	end
	local is_known = false
	for _, tick in ipairs(ticks) do
		is_known = is_known or type(tick) == "function" and looks_for_drops(tick)
	end
	local reach = is_watching and ABOVE or nil
	if is_known or ticks[1] and not is_the_games_own(name) then
		return { reach = reach, radius = ASSUMED_RADIUS, is_known = is_known }
	end
	-- Repixture's furnace runs from an ABM.
	return reach and not nodes.stores_items(node) and { reach = reach } or nil
end

-- Call once every mod has loaded.
---@return table<string, MachineKind> by node name
return function()
	local kinds, abms = {}, list_abms()
	for name, node in pairs(core.registered_nodes) do
		kinds[name] = kind_of(name, node, abms)
	end
	return kinds
end
