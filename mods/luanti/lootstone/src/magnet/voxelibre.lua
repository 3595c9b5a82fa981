-- VoxeLibre's pickup is private, and serves the first player near a drop. This makes the same steps, through
-- the game's public lists, for one player.
local use = ...
local effects = use("magnet/effects")

local CHEST_HEIGHT, LINGER_S = 0.8, 0.25

local function award(player, item)
	for name_or_group, advancement in pairs(mcl_item_entity.registered_pickup_achievement) do
		if item == name_or_group or core.get_item_group(item, name_or_group) ~= 0 then
			awards.unlock(player:get_player_name(), advancement)
		end
	end
end

local function fly_to(entity, chest)
	local object = entity.object
	entity.itemstring, entity._removed = "", true
	object:set_velocity(vector.zero())
	object:set_acceleration(vector.zero())
	object:move_to(chest)
	core.after(LINGER_S, object.remove, object)
end

return function(entity, player, lying)
	local inventory, chest = player:get_inventory(), vector.offset(player:get_pos(), 0, CHEST_HEIGHT, 0)
	local stack = ItemStack(lying)
	-- The description is part of the item's data, and so decides what it stacks with.
	tt.reload_itemstack_description(stack)
	local described = stack:peek_item():to_string()
	-- The game has had these callbacks since 0.92.
	for _, callback in ipairs(mcl_item_entity.registered_on_pickup or {}) do
		stack = callback(stack, player, inventory, entity.object, chest) or stack
		if stack:is_empty() then
			break
		end
	end
	local left = inventory:add_item("main", stack)
	if left:is_empty() then
		fly_to(entity, chest)
	elseif left:peek_item():to_string() == described then
		local rest = ItemStack(lying)
		rest:set_count(left:get_count())
		entity.itemstring = rest:to_string()
	else
		entity.itemstring = left:to_string()
	end
	if left:get_count() < stack:get_count() then
		effects.sound(player, "item_drop_pickup")
		award(player, lying:get_name())
	end
end
