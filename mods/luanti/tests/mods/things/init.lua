-- Items that are the same in every game.
for _, name in ipairs({ "coal", "coin", "filler", "gem", "log", "torch" }) do
	core.register_craftitem("things:" .. name, { stack_max = 64, groups = { [name .. "_like"] = 1 } })
end

-- VoxeLibre gives such an item its tooltip as it is picked up.
core.register_craftitem("things:potion", {
	stack_max = 64,
	_mcl_generate_description = function(stack)
		stack:get_meta():set_string("description", "Potion of tests")
	end,
})

core.register_craftitem("things:relic", { on_pickup = function() end })

core.register_node("things:block", { stack_max = 64, groups = { dig_immediate = 3 } })

core.register_tool("things:no_hand", { range = 0 })
