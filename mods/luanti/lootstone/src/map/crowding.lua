-- A map block forgets the objects beyond its limit when it is unloaded.
local use = ...
local clock = use("clock")

local BLOCK = core.MAP_BLOCKSIZE
local CAP = tonumber(core.settings:get("max_objects_per_block")) or 256
-- A sweep leaves the other half to whatever comes later, such as all that a few players die with.
local MOST_AFTER_A_SWEEP, NEARLY_FULL = 0.5 * CAP, 0.8 * CAP

-- Counting goes through every object of the server, so each block is counted once a step.
local counts, counted_in_step = {}, nil

-- Returns a key for the map block that holds `pos`, and the block's lowest node.
local function block_of(pos)
	local function corner(axis)
		return math.floor((axis + 0.5) / BLOCK) * BLOCK
	end
	local low = vector.new(corner(pos.x), corner(pos.y), corner(pos.z))
	return core.hash_node_position(low), low
end

local function count_at(pos)
	if counted_in_step ~= clock.step then
		counts, counted_in_step = {}, clock.step
	end
	local block, low = block_of(pos)
	counts[block] = counts[block]
		or #core.get_objects_in_area(vector.subtract(low, 0.5), vector.add(low, BLOCK - 0.5))
	return counts[block]
end

local crowding = {}

function crowding.is_near_cap(pos)
	return count_at(pos) >= NEARLY_FULL
end

-- Makes room for the object at `from` to lie on `floor`, or returns false. On a slab, it lies inside that node.
function crowding.admit(from, floor)
	local left, entered = block_of(from), {}
	for _, pos in ipairs({ floor, vector.offset(floor, 0, 1, 0) }) do
		if block_of(pos) ~= left then
			if count_at(pos) + 1 > MOST_AFTER_A_SWEEP then
				return false
			end
			entered[block_of(pos)] = true
		end
	end
	for block in pairs(entered) do
		counts[block] = counts[block] + 1
	end
	return true
end

return crowding
