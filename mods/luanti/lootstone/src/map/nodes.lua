-- What a kind of node is to a walking player and to a drop. It is a floor only if it is known to hold a drop.
local use = ...
local lib, shapes = use("binding/abi").lib, use("map/shapes")

local SWALLOWING_GROUPS = { "lava", "fire", "igniter", "destroys_items", "portal" }
-- These swallow items, but no group says so.
local SWALLOWING_NODES = { ["mcl_core:cactus"] = true, ["nether:portal"] = true }
-- These open, decay, throw a drop about, are pressed by it, or carry carts.
local RESTLESS_GROUPS = { "door", "trapdoor", "leaves", "leafdecay", "bouncy", "pressure_plate", "rail" }
-- In a flowing liquid's param2.
local FLOWS_DOWN = 8
-- A player walks through snow and carpets as if they were not there.
local HIGHEST_CARPET = -0.25
-- The smallest drop reaches 0.2 to each side, so a box this near the middle holds it.
local NEAR_THE_MIDDLE = 0.1
-- VoxeLibre and Mineclonia shoot a drop out of an opaque node. On a lower top, the smallest lies inside it.
local LOWEST_OPAQUE_TOP = 0.3

local function is_in_any(node, groups)
	for _, group in ipairs(groups) do
		if core.get_item_group(node.name, group) ~= 0 then
			return true
		end
	end
	return false
end

local function is_harmful(node)
	return is_in_any(node, SWALLOWING_GROUPS) or SWALLOWING_NODES[node.name] or node.damage_per_second > 0
end

local function is_hazard(node)
	return is_harmful(node) or node.liquidtype ~= "none" or is_in_any(node, { "liquid" })
end

-- A cobweb or quicksand is a liquid with no range.
local function spreads_harm(node)
	return node.liquidtype ~= "none" and node.liquid_range ~= 0 and is_harmful(node)
end

local function stores_items(node)
	return node.allow_metadata_inventory_put or node.on_metadata_inventory_put
end

local function is_wired(node)
	return node.mesecons or node._mcl_redstone
end

local function is_restless(node)
	return stores_items(node) or node._on_object_in or is_wired(node) or is_in_any(node, RESTLESS_GROUPS)
end

-- Plates watch for objects with a timer. Plants use theirs to grow.
local function open_class(node)
	local may_watch = node.on_timer and node.drawtype ~= "plantlike"
	return (may_watch or is_restless(node)) and lib.LOOTSTONE_BLOCK_PASSAGE or lib.LOOTSTONE_BLOCK_AIR
end

-- Returns the height of the whole shape, and that of its middle, if anything is there.
local function heights(boxes)
	local top, middle = -0.5, nil
	for _, box in ipairs(boxes) do
		top = math.max(top, box.high.y)
		local has_area = box.high.x > box.low.x and box.high.z > box.low.z
		if has_area and math.max(box.low.x, box.low.z, -box.high.x, -box.high.z) <= NEAR_THE_MIDDLE then
			middle = math.max(middle or box.high.y, box.high.y)
		end
	end
	return top, middle
end

local nodes =
	{ is_hazard = is_hazard, is_in_any = is_in_any, is_wired = is_wired, stores_items = stores_items }

---@return boolean whether the node's class can depend on its param2
function nodes.varies(node)
	return node.walkable and shapes.varies(node) or node.liquidtype == "flowing" and spreads_harm(node)
end

---@param node table? its definition
---@return integer class a `LOOTSTONE_BLOCK_*`
function nodes.classify(node, param2)
	if not node or node.name == "ignore" then
		return lib.LOOTSTONE_BLOCK_UNKNOWN
	elseif spreads_harm(node) and (node.liquidtype == "source" or bit.band(param2, FLOWS_DOWN) ~= 0) then
		return lib.LOOTSTONE_BLOCK_SPILL
	elseif is_hazard(node) then
		return lib.LOOTSTONE_BLOCK_HAZARD
	elseif not node.walkable then
		return open_class(node)
	end
	local boxes = node.drawtype ~= "fencelike" and shapes.boxes(node, param2)
	if not boxes then
		return lib.LOOTSTONE_BLOCK_OBSTACLE
	end
	local top, middle = heights(boxes)
	-- A thin node that can be turned, such as a trapdoor or a lily pad, often has nothing under it.
	if top <= HIGHEST_CARPET and not (middle and node.paramtype2 == "facedir") then
		return open_class(node)
	elseif top > 0.5 or not middle then
		return lib.LOOTSTONE_BLOCK_OBSTACLE
	end
	local holds_a_drop = middle == top and (top > LOWEST_OPAQUE_TOP or not is_in_any(node, { "opaque" }))
	-- A plant that a player can stand on, such as an azalea, may grow or be uprooted.
	local lasts = not is_restless(node) and not is_in_any(node, { "plant" })
	return holds_a_drop and lasts and lib.LOOTSTONE_BLOCK_SOLID or lib.LOOTSTONE_BLOCK_WALKWAY
end

return nodes
