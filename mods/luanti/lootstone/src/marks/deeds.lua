-- Whose throw, death or earning deed is under way.
local use = ...
local clock = use("clock")

---@class Deed: Owner
---@field began_ms number when the player did it. A timer or a projectile carries it on later.
---@field is_delayed? true whether a timer carries it on
---@field outer? Deed

-- By role. A deed ends with its step, even if an error skipped its end.
local under_way = {}

local deeds = {}

---@return Deed?
function deeds.current(role)
	local deed = under_way[role]
	return deed and deed.at_ms == clock.now_ms and deed or nil
end

function deeds.begin(role, name, began_ms, is_delayed)
	under_way[role] = {
		name = name,
		at_ms = clock.now_ms,
		began_ms = began_ms or clock.now_ms,
		is_delayed = is_delayed,
		outer = deeds.current(role),
	}
end

-- Returns its other arguments.
function deeds.finish(role, ...)
	under_way[role] = under_way[role] and under_way[role].outer
	return ...
end

-- Machines pose as their owners, but with a table.
function deeds.is_player(actor)
	return type(actor) == "userdata" and actor.is_player ~= nil and actor:is_player()
end

return deeds
