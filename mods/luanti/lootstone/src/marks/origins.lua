-- A drop that appears during a throw, a death or another deed of a player's belongs to them.
local use = ...
local clock, deeds, marks = use("clock"), use("marks/deeds"), use("marks/marks")

---@return Owner?
local function owner_now(role)
	local deed = deeds.current(role)
	return deed and { name = deed.name, at_ms = deed.at_ms }
end

local function mark_new_drops(definition)
	local activate = definition.on_activate
	function definition.on_activate(entity, text, ...)
		if text == "" then
			local death, throw = owner_now("death"), owner_now("throw")
			marks.of[entity] = death and { death = death }
				or throw and { throw = throw }
				or { earn = owner_now("earn"), made_ms = clock.now_ms }
		end
		return activate(entity, text, ...)
	end
end

local function watch_throws()
	local item_drop = core.item_drop
	function core.item_drop(stack, dropper, ...)
		if not deeds.is_player(dropper) then
			return item_drop(stack, dropper, ...)
		end
		deeds.begin("throw", dropper:get_player_name())
		return deeds.finish("throw", item_drop(stack, dropper, ...))
	end
end

local function watch_deaths()
	core.register_on_dieplayer(function(player)
		deeds.begin("death", player:get_player_name())
	end)
	table.insert(core.registered_on_dieplayers, 1, table.remove(core.registered_on_dieplayers))
	core.register_on_dieplayer(function()
		deeds.finish("death")
	end)
end

-- 3d_armor drops a dead player's armour from a timer, and some mobs their loot. A timer's own timers don't
-- count: they may run for ever.
local function watch_timers()
	local after = core.after
	function core.after(seconds, work, ...)
		local role = deeds.current("death") and "death" or "earn"
		local deed = deeds.current(role)
		if not deed or deed.is_delayed or type(work) ~= "function" then
			return after(seconds, work, ...)
		end
		return after(seconds, function(...)
			deeds.begin(role, deed.name, deed.began_ms, true)
			deeds.finish(role, work(...))
		end, ...)
	end
end

-- Call once every mod has loaded: games replace the drop entity and `core.item_drop`.
return function(definition)
	mark_new_drops(definition)
	watch_throws()
	watch_deaths()
	watch_timers()
end
