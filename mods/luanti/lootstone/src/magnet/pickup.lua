-- Has the game pick a drop up, and says what came of it.
local use = ...
local drops, effects, games = use("drops/drops"), use("magnet/effects"), use("magnet/games")
local lib = use("binding/abi").lib

-- By player. The engine makes a new reference each time that it is asked.
local inventories = setmetatable({}, { __mode = "k" })

local function has_room(player, stack)
	inventories[player] = inventories[player] or player:get_inventory()
	return inventories[player]:room_for_item("main", stack)
end

local is_engines_own = setmetatable({}, {
	__mode = "k",
	__index = function(known, work)
		known[work] = debug.getinfo(work, "S").source:find("[/\\]builtin[/\\]game[/\\]") ~= nil
		return known[work]
	end,
})

-- Another mod's callback may have a place for the stack outside the inventory.
local function has_plain_pickup(entity, stack)
	if games.current.is_plain then
		return true
	elseif not entity.on_punch or not is_engines_own[entity.on_punch] then
		return false
	end
	return not core.item_pickup
		or is_engines_own[core.item_pickup]
			and is_engines_own[stack:get_definition().on_pickup]
			and #core.registered_on_item_pickups == 0
end

local pickup = {}

-- A punch that takes nothing still sends the drop and the inventory to the clients again.
function pickup.is_futile(player, entity, sample)
	return entity and has_plain_pickup(entity, sample) and not has_room(player, sample)
end

-- Returns the outcome, and for a part the number of items that were taken.
function pickup.take(entity, player)
	local before = ItemStack(entity.itemstring)
	effects.without_repeats(player, games.current.take, entity, player, before)
	if not drops.exists(entity) then
		return lib.LOOTSTONE_OUTCOME_DONE
	end
	local taken = before:get_count() - ItemStack(entity.itemstring):get_count()
	if taken > 0 then
		return lib.LOOTSTONE_OUTCOME_PARTLY, taken
	end
	local is_vetoed = games.current.has_vetoes and has_room(player, before:peek_item())
	return is_vetoed and lib.LOOTSTONE_OUTCOME_VETOED or lib.LOOTSTONE_OUTCOME_NO_ROOM
end

return pickup
