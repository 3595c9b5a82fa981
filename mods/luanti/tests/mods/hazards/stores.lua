-- Blocks that tick and store items. What they take is in another file, so nothing here gives them away.
local vacuum, furnish = ...

core.register_node("hazards:collector", {
	on_construct = furnish,
	on_timer = function(pos)
		return vacuum(pos)
	end,
})

core.register_node("hazards:slow_collector", { on_construct = furnish })
core.register_abm({
	nodenames = { "hazards:slow_collector" },
	interval = 2.1,
	chance = 1,
	action = function(pos)
		vacuum(pos)
	end,
})
