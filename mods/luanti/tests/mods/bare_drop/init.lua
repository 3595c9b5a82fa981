-- A game's own drop, with no age, no merging, and nothing to click on.
core.register_entity(":__builtin:item", {
	initial_properties = { pointable = false },
	set_item = function(entity, item)
		entity.itemstring = ItemStack(item):to_string()
	end,
	on_punch = function(entity, player)
		entity:set_item(player:get_inventory():add_item("main", entity.itemstring))
		if entity.itemstring == "" then
			entity.object:remove()
		end
	end,
})
