-- The ways of picking a drop up that Lootstone knows. In any other game, magnets leave every drop alone.
local use = ...
local effects, abi = use("magnet/effects"), use("binding/abi")
local lib = abi.lib

---@class Game
---@field take? fun(entity: table, player: ObjectRef, stack: ItemStack) gives the player what fits, and nobody else
---@field flags fun(entity: table): integer the `LOOTSTONE_DROP_*` bits for what the game is doing with the drop
---@field has_vetoes? true whether other mods can make `take` refuse what there is room for
---@field is_plain? true whether `take` only ever adds to the main list

local function no_flags()
	return 0
end

-- The engine's way: a click on a drop picks it up. Mods may have added to it.
---@type Game
local punching = { flags = no_flags, has_vetoes = true }

function punching.take(entity, player, stack)
	local object = entity.object
	local from, velocity = object:get_pos(), object:get_velocity()
	entity:on_punch(player)
	if not object:get_pos() or ItemStack(entity.itemstring):get_count() < stack:get_count() then
		effects.show(stack, from, player, "lootstone_pull")
	elseif not (vector.equals(object:get_pos(), from) and vector.equals(object:get_velocity(), velocity)) then
		-- The punch only kicked the drop, and would do so on every retry.
		object:set_pos(from)
		object:set_velocity(velocity)
	end
end

-- Both Mineclonia and VoxeLibre hand a drop over only while its timer is in this range.
local MCL_TIMER_ENDS_S = 0.75

local function mcl_flags(entity)
	local timer = entity._magnet_timer
	if not timer or timer < 0 or timer >= MCL_TIMER_ENDS_S then
		return lib.LOOTSTONE_DROP_NOT_COLLECTABLE
	end
	return not entity._insta_collect and entity.age <= 1 and lib.LOOTSTONE_DROP_PICKUP_DELAY or 0
end

---@type Game
local mineclonia = { flags = mcl_flags, has_vetoes = true }

function mineclonia.take(entity, player)
	entity:pickup(player)
end

---@type Game
local voxelibre = { flags = mcl_flags, take = use("magnet/voxelibre") }

---@type Game
local repixture = { is_plain = true }

function repixture.flags(entity)
	return entity.item_magnet and lib.LOOTSTONE_DROP_IN_FLIGHT
		or (entity.item_magnet_timer or 0) > 0 and lib.LOOTSTONE_DROP_PICKUP_DELAY
		or 0
end

-- Its own pickup is part of the drop's step, and goes to whoever is nearest. It has no callbacks.
function repixture.take(entity, player, stack)
	local from, left = entity.object:get_pos(), player:get_inventory():add_item("main", stack)
	if left:get_count() == stack:get_count() then
		return
	elseif left:is_empty() then
		entity.itemstring = ""
		entity.object:remove()
	else
		entity:set_item(left)
	end
	effects.show(stack, from, player, "builtin_item_pickup")
	if stack:get_name() == "rp_nav:map" then
		nav.map.update_hud_flags(player)
	end
end

---@type Game
local unknown = { flags = no_flags }

local games = { current = unknown, drops_merge = false }

local function game_of(drop)
	local is_clicked = (drop.initial_properties or drop).pointable ~= false
	local mcl = rawget(_G, "mcl_item_entity")
	if drop.on_punch and is_clicked then
		return punching
	elseif mcl and drop.pickup then
		return mineclonia
	elseif mcl and mcl.registered_pickup_achievement and rawget(_G, "tt") then
		return voxelibre
	end
	return core.get_modpath("rp_builtin_item") and repixture or drop.on_punch and punching or unknown
end

-- Call once every mod has loaded: games replace the drop entity.
function games.recognise(drop)
	games.current, games.drops_merge = game_of(drop), (drop.try_merge_with or drop.merge_with) ~= nil
	if games.current == unknown then
		local cause = "this game picks drops up in a way that Lootstone does not know"
		abi.check(lib.lootstone_feature_off(abi.server, lib.LOOTSTONE_FEATURE_MAGNET, cause))
	end
end

return games
