-- The costly questions, asked only about a drop that is about to be taken or moved.
local use = ...
local clock, hooks, lib = use("clock"), use("hooks"), use("binding/abi").lib
local drops, looks, machines = use("drops/drops"), use("drops/looks"), use("map/machines")

local EYE_HEIGHT, KNEE_HEIGHT = 1.5, 0.5

local refusals, refusals_at_ms = {}, 0

local function nothing() end

-- Protection mods scold, hurt or turn a player whom they refuse. Ask as if the player were offline.
local function is_protected_quietly(pos, name)
	local get_player, send = core.get_player_by_name, core.chat_send_player
	core.get_player_by_name, core.chat_send_player = nothing, nothing
	local answered, answer = pcall(core.is_protected, pos, name)
	core.get_player_by_name, core.chat_send_player = get_player, send
	assert(answered, answer)
	return answer
end

-- A heap on one node is asked about once a step. From step to step, the core remembers the refusal.
local function is_protected(pos, name)
	if clock.now_ms ~= refusals_at_ms then
		refusals, refusals_at_ms = {}, clock.now_ms
	end
	refusals[name] = refusals[name] or {}
	local node, refused = vector.round(pos), refusals[name]
	local key = core.hash_node_position(node)
	refused[key] = refused[key] or is_protected_quietly(node, name)
	return refused[key]
end

-- `core.line_of_sight` would take grass for a wall, and the slab or snow that the drop lies in.
local function is_clear(from, pos)
	for hit in core.raycast(from, pos, false, false) do
		local node = core.registered_nodes[core.get_node(hit.under).name]
		if (not node or node.walkable) and not vector.equals(hit.under, vector.round(pos)) then
			return false
		end
	end
	return true
end

local function sees(player, drop_pos)
	if not player then
		return false
	end
	-- A ray that ends on the very ground would hit it.
	local feet, pos = player:get_pos(), vector.offset(drop_pos, 0, 0.05, 0)
	return is_clear(vector.offset(feet, 0, EYE_HEIGHT, 0), pos)
		or is_clear(vector.offset(feet, 0, KNEE_HEIGHT, 0), pos)
end

local function holds(player, item)
	local inventory = player:get_inventory()
	return inventory:contains_item("main", item) or inventory:contains_item("offhand", item)
end

local checks = { is_protected = is_protected }

-- Returns the outcome that keeps the drop where it is, if there is one. A sweep's `player` may be absent.
function checks.refusal(wanted, entity, name, player)
	local function wants(check)
		return bit.band(wanted, check) ~= 0
	end
	local object = entity.object
	-- A sweep pays little for a claimed drop, so nothing costly may come before that question.
	if wants(lib.LOOTSTONE_CHECK_HELD) and not holds(player, ItemStack(entity.itemstring):peek_item()) then
		return lib.LOOTSTONE_OUTCOME_NOT_HELD
	elseif wants(lib.LOOTSTONE_CHECK_CLAIM) and is_protected(object:get_pos(), name) then
		return lib.LOOTSTONE_OUTCOME_PROTECTED
	elseif not (drops.exists(entity) and looks.is_ordinary_drop(object, name)) then
		return lib.LOOTSTONE_OUTCOME_REFUSED
	elseif wants(lib.LOOTSTONE_CHECK_SIGHT) and not sees(player, object:get_pos()) then
		return lib.LOOTSTONE_OUTCOME_BEHIND_WALL
	elseif wants(lib.LOOTSTONE_CHECK_MACHINE) and machines.has_first_pick(object:get_pos()) then
		return lib.LOOTSTONE_OUTCOME_AT_MACHINE
	end
	for _, veto in ipairs(hooks.vetoes) do
		-- An earlier veto may have taken the drop.
		if drops.exists(entity) and veto(object, name) then
			return lib.LOOTSTONE_OUTCOME_VETOED
		end
	end
end

return checks
