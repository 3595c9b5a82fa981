-- The map as the core sees it.
local use = ...
local faults, machines, abi = use("faults"), use("map/machines"), use("binding/abi")
local lib, nodes = abi.lib, use("map/nodes")

local BLOCK = core.MAP_BLOCKSIZE
local PARAM2_VALUES = 256
-- In place of a class, for a node whose param2 matters, and for a machine.
local LOOK_CLOSER = -1
-- What the engine's answers cost, as so many nodes copied.
local STATUS_COST, BLOCK_COST, MACHINE_COST = 64, 1024, 256

local function definition(content)
	return core.registered_nodes[core.get_name_from_content_id(content)]
end

-- A definition that can't be understood costs only its own nodes.
local function remembering(classify)
	return setmetatable({}, {
		__index = function(known, key)
			known[key] = faults.contain(classify, key) or lib.LOOTSTONE_BLOCK_UNKNOWN
			return known[key]
		end,
	})
end

local classes = remembering(function(content)
	local node = definition(content)
	local is_special = node and (nodes.varies(node) or machines.is_one(content))
	return is_special and LOOK_CLOSER or nodes.classify(node, 0)
end)
local turned_classes = remembering(function(key)
	return nodes.classify(definition(math.floor(key / PARAM2_VALUES)), key % PARAM2_VALUES)
end)

local contents, param2_buffer = {}, {}

-- Returns the part of the box from `low` to `high` that lies in `box`.
local function clipped(box, low, high)
	return vector.combine(low, box.low, math.max), vector.combine(high, box.high, math.min)
end

local function volume(low, high)
	return (high.x - low.x + 1) * (high.y - low.y + 1) * (high.z - low.z + 1)
end

-- The index of the cell at this `y` and `z`, and at an x of 0.
local function row_of(box, y, z)
	return ((z - box.low.z) * box.size.y + y - box.low.y) * box.size.x - box.low.x
end

-- Returns how many nodes it copied.
local function copy_block(box, corner)
	local map, cells, param2s = VoxelManip(corner, corner), box.cells, nil
	map:get_data(contents)
	local first, last = clipped(box, corner, vector.add(corner, BLOCK - 1))
	for z = first.z, last.z do
		for y = first.y, last.y do
			local from, to = ((z - corner.z) * BLOCK + y - corner.y) * BLOCK - corner.x + 1, row_of(box, y, z)
			for x = first.x, last.x do
				local class = classes[contents[from + x]]
				if class == LOOK_CLOSER then
					param2s = param2s or map:get_param2_data(param2_buffer)
					class = turned_classes[contents[from + x] * PARAM2_VALUES + param2s[from + x]]
					if machines.is_one(contents[from + x]) then
						table.insert(box.machines, vector.new(x, y, z))
					end
				end
				cells[to + x] = class
			end
		end
	end
	return volume(first, last)
end

local function keep_drops_out(box, reach, spend)
	local first, last = clipped(box, reach.low, reach.high)
	for z = first.z, last.z do
		for y = first.y, last.y do
			local row = row_of(box, y, z)
			for index = row + first.x, row + last.x do
				if box.cells[index] == lib.LOOTSTONE_BLOCK_AIR then
					box.cells[index] = lib.LOOTSTONE_BLOCK_PASSAGE
				end
			end
		end
	end
	spend(MACHINE_COST + volume(reach.low, reach.high))
end

-- A drop that is moved into a map block that is not active may be deleted, so such a block stays unknown.
local function is_active(pos)
	return core.compare_block_status(pos, "active")
end

-- Returns the lowest nodes of the active map blocks that reach into the box, and the part of the box round them.
local function active_blocks(box, spend)
	local corners, start, low, high = {}, vector.floor(box.low / BLOCK) * BLOCK, nil, nil
	for z = start.z, box.high.z, BLOCK do
		for y = start.y, box.high.y, BLOCK do
			for x = start.x, box.high.x, BLOCK do
				local corner = vector.new(x, y, z)
				if is_active(corner) then
					table.insert(corners, corner)
					low = vector.combine(low or corner, corner, math.min)
					high = vector.combine(high or corner, corner, math.max)
				end
				spend(STATUS_COST)
			end
		end
	end
	return corners, clipped(box, low or start, vector.add(high or start, BLOCK - 1))
end

local ground = {}

---@class Ground
---@field low vector
---@field size vector
---@field cells table a `LOOTSTONE_BLOCK_*` for each node, where x varies fastest, then y, then z

---Reads the active part of the map from `low` to `high`. A machine outside it is left to `is_clear_column`.
---@param spend fun(nodes: integer) is told of each piece of work, and may pause the reading
---@return Ground
function ground.read(low, high, spend)
	local corners, first, last = active_blocks({ low = low, high = high }, spend)
	local cells = abi.bytes(volume(first, last))
	local box = { low = first, high = last, size = vector.add(last - first, 1), cells = cells, machines = {} }
	for _, corner in ipairs(corners) do
		spend(BLOCK_COST + copy_block(box, corner))
	end
	for _, pos in ipairs(box.machines) do
		keep_drops_out(box, machines.reach_of(pos), spend)
	end
	for _, corner in ipairs(corners) do
		for _, reach in ipairs(machines.stores_in(corner)) do
			keep_drops_out(box, reach, spend)
		end
		spend(STATUS_COST)
	end
	return box
end

local function class_at(pos)
	local node = core.get_node(pos)
	local known, content = pcall(core.get_content_id, node.name)
	local class = known and classes[content] or lib.LOOTSTONE_BLOCK_UNKNOWN
	return class == LOOK_CLOSER and turned_classes[content * PARAM2_VALUES + node.param2] or class
end

-- Whether, as the map is now, a drop falls freely from `top` onto `floor`, which holds it out of machines' reach.
function ground.is_clear_column(floor, top)
	if not (is_active(floor) and is_active(top)) or class_at(floor) ~= lib.LOOTSTONE_BLOCK_SOLID then
		return false
	end
	local above = vector.offset(floor, 0, 1, 0)
	for y = above.y, top.y do
		if class_at(vector.new(floor.x, y, floor.z)) ~= lib.LOOTSTONE_BLOCK_AIR then
			return false
		end
	end
	return not machines.reach_into(above, top)
end

return ground
