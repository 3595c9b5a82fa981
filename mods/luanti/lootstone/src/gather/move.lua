-- Moves a drop to its spot in a ring or a pile, if it can stay there.
local use = ...
local act, checks, crowding = use("drops/act"), use("drops/checks"), use("map/crowding")
local drops = use("drops/drops")
local ground, abi, nodes = use("map/ground"), use("binding/abi"), use("map/nodes")
local players, ring_marks = use("players/players"), use("gather/ring_marks")
local lib, check = abi.lib, abi.check

-- Over a hollow, sand and whatever is attached give way once they are disturbed.
local NEED_SUPPORT = { "falling_node", "attached_node" }
-- Any lower, and a full stack's box would reach into the ground.
local LOWEST_DROP = 0.35
-- The game counts a drop's age in whole steps, which can be long.
local LEAST_LIFE_S = lib.LOOTSTONE_MOVED_LIFE_MS / 1000 + 5
local AN_INSTANT_S = 0.001
-- Games read the setting once, as they load.
local LIFE_S = tonumber(core.settings:get("item_entity_ttl"))
	or core.get_modpath("mcl_item_entity") and 300
	or 900

-- A node whose timer runs, such as lit TNT, is about to change.
local function will_last(floor)
	local below = vector.offset(floor, 0, -1, 0)
	if core.get_node_timer(floor):is_started() or core.get_node_timer(below):is_started() then
		return false
	end
	local support = core.registered_nodes[core.get_node(below).name]
	return not nodes.is_in_any(core.get_node(floor), NEED_SUPPORT) or support and support.walkable
end

-- Frosted ice melts and washes a drop away, lit TNT explodes, and a piston pushes. A crop or a furnace does no harm.
local function is_changing(pos)
	local node = core.registered_nodes[core.get_node(pos).name]
	if not (node and node.walkable) then
		return false
	end
	return nodes.is_wired(node) or not nodes.stores_items(node) and core.get_node_timer(pos):is_started()
end

local function has_changing_neighbour(floor)
	for x = -1, 1 do
		for z = -1, 1 do
			if is_changing(vector.offset(floor, x, 1, z)) then
				return true
			end
		end
	end
	return false
end

-- The map may have changed since it was read, and the drop has to fall freely from `top`.
local function is_safe(floor, top)
	return ground.is_clear_column(floor, top) and will_last(floor) and not has_changing_neighbour(floor)
end

local function is_protected(floor, top, name)
	for y = floor.y, top.y do
		if checks.is_protected(vector.new(floor.x, y, floor.z), name) then
			return true
		end
	end
	return false
end

-- Ends whatever would carry the drop off its spot.
local function calm(entity)
	if entity.force_out then -- It was being pushed out of a wall, without gravity.
		entity.force_out = nil
		entity:enable_physics()
	end
	-- VoxeLibre's and Mineclonia's drops hop when new, and are pushed by water. VoxeLibre's slide as they land.
	entity.random_velocity = entity.random_velocity and 0
	entity._slide_timer = entity._slide_timer and 0
	entity.object:set_acceleration(vector.new(0, entity.object:get_acceleration().y, 0))
	entity.object:set_velocity(vector.zero())
end

local function prolong(entity)
	if LIFE_S > 0 and entity.age and entity.age > LIFE_S - LEAST_LIFE_S then
		entity.age = LIFE_S - LEAST_LIFE_S
		-- Where the age is also the pickup delay, that must not start again.
		entity._insta_collect = entity._magnet_timer and true
	end
end

local function lay(entity, to)
	prolong(entity)
	calm(entity)
	entity.object:set_pos(to)
end

-- Returns the stack that the core wants the drop merged into, if it is still in the pile.
local function stack_in_pile(task, to)
	local stack = task.onto ~= task.drop and drops.claim(task.onto)
	local pos = stack and stack.object:get_pos()
	local is_there = pos and math.abs(pos.x - to.x) <= 1 and math.abs(pos.z - to.z) <= 1
	return is_there and pos.y >= task.ground.y - 1 and pos.y <= to.y + 1 and stack
end

-- The game does the merging, so its rules and other mods' hold. Returns whether it did.
local function absorb(stack, entity, to)
	local object = entity.object
	local from = object:get_pos()
	-- Games take two drops of one age for the same drop.
	if entity.age and entity.age == stack.age then
		entity.age = entity.age + AN_INSTANT_S
	end
	-- A game moves the stack towards the drop that it absorbs.
	object:set_pos(to)
	if stack.merge_with then
		stack:merge_with(entity)
	elseif stack.try_merge_with then
		stack:try_merge_with(ItemStack(stack.itemstring), object, entity)
	end
	if drops.exists(entity) then
		object:set_pos(from)
		return false
	end
	return true
end

-- Of the move under way. The drop is let go at `to`, in the node `top`, and falls onto the node `floor`.
local floor, to, top, may_merge

---@type Steps
local steps = { confirm = lib.lootstone_confirm_move }

function steps.check(task, entity)
	local name = players.name(task.player)
	local refusal = checks.refusal(task.checks, entity, name, core.get_player_by_name(name))
	if refusal then
		return refusal
	end
	floor = vector.round(vector.new(task.ground.x, task.ground.y - 0.5, task.ground.z))
	to = vector.new(task.to.x, math.max(task.to.y, task.ground.y + LOWEST_DROP), task.to.z)
	top = vector.new(floor.x, vector.round(to).y, floor.z)
	if bit.band(task.checks, lib.LOOTSTONE_CHECK_CLAIM) ~= 0 and is_protected(floor, top, name) then
		return lib.LOOTSTONE_OUTCOME_SPOT_PROTECTED
	end
	local stack = stack_in_pile(task, to)
	may_merge = stack and not checks.refusal(0, stack, name)
end

function steps.act(task, entity)
	if not is_safe(floor, top) then
		return lib.LOOTSTONE_OUTCOME_BAD_SPOT
	end
	local stack = may_merge and stack_in_pile(task, to)
	if stack and absorb(stack, entity, to) then
		lay(stack, to)
	elseif crowding.admit(entity.object:get_pos(), floor) then
		lay(entity, to)
	else
		return lib.LOOTSTONE_OUTCOME_BAD_SPOT
	end
	ring_marks.note(task.ground)
	return lib.LOOTSTONE_OUTCOME_DONE
end

function steps.report(outcome)
	check(lib.lootstone_report_move(abi.world, outcome))
end

---@param task Order
return function(task)
	act(steps, task)
end
