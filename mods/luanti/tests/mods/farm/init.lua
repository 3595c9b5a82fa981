-- Things that drop a coin when a player acts on them, each in the way of some real mod.
farm = { dropped = 0 }

local function drop()
	farm.dropped = farm.dropped + 1
	remote.pin(remote.at(3, 0.3, 0), "farm:coin")
end

local function drop_and_go(entity)
	drop()
	entity.object:remove()
end

core.register_craftitem("farm:coin", {})
core.register_node("farm:bush", { walkable = false, on_punch = drop, on_rightclick = drop })
core.register_tool("farm:sickle", {
	on_use = drop,
	on_place = function()
		core.after(0.1, drop)
	end,
	-- A grenade, which does not know who threw it.
	on_secondary_use = function()
		core.add_entity(remote.at(3, 1, 0), "farm:arrow")
	end,
})
core.register_entity("farm:arrow", { initial_properties = {}, on_step = drop_and_go })
core.register_entity("farm:sheep", {
	initial_properties = {},
	on_rightclick = drop_and_go,
	-- It dies in its own step.
	on_punch = function(sheep)
		sheep.is_dying = true
		return true
	end,
	on_step = function(sheep)
		return sheep.is_dying and drop_and_go(sheep)
	end,
})
core.register_on_punchplayer(drop)
