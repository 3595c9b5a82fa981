-- The boxes that a drop collides with in a node, worked out as the engine does. `core.get_node_boxes` needs 5.9.
local WHOLE = { -0.5, -0.5, -0.5, 0.5, 0.5, 0.5 }
local LEVELS_PER_NODE = 64
-- Where the top of a node points, for each four values of its facedir.
local TOPS = {
	vector.new(0, 1, 0),
	vector.new(0, 0, 1),
	vector.new(0, 0, -1),
	vector.new(1, 0, 0),
	vector.new(-1, 0, 0),
	vector.new(0, -1, 0),
}
local WALLMOUNTED_FACEDIRS = { 20, 0, 17, 15, 8, 6, 21, 1 }

---@alias Box { low: vector, high: vector }

local function is_box(box)
	for index = 1, 6 do
		if type(box) ~= "table" or type(box[index]) ~= "number" then
			return false
		end
	end
	return true
end

local function facedir_of(node, param2)
	local use_of_param2 = node.paramtype2:gsub("^color", "")
	return use_of_param2 == "facedir" and param2 % 32 % 24
		or use_of_param2 == "4dir" and param2 % 4
		or use_of_param2 == "wallmounted" and WALLMOUNTED_FACEDIRS[param2 % 8 + 1]
		or 0
end

local function turned(box, facedir)
	local up, back = TOPS[math.floor(facedir / 4) + 1], vector.copy(core.facedir_to_dir(facedir))
	local right = vector.cross(up, back)
	local a, b = right * box[1] + up * box[2] + back * box[3], right * box[4] + up * box[5] + back * box[6]
	local low, high = vector.sort(a, b)
	return { low = low, high = high }
end

-- Whatever the drawtype, a collision box counts only if it lists boxes, and otherwise the node box does.
local function shape_of(node)
	local own = node.collision_box
	return own and type(own.fixed) == "table" and own.fixed[1] and own or node.node_box or {}
end

local shapes = {}

---@return boolean whether the node's boxes can depend on its param2
function shapes.varies(node)
	return node.paramtype2 ~= "none" and (shape_of(node).type or "regular") ~= "regular"
end

---@return Box[]? boxes nil for a shape that depends on the neighbours, or that makes no sense
function shapes.boxes(node, param2)
	local shape = shape_of(node)
	if (shape.type or "regular") == "regular" then
		return { turned(WHOLE, 0) }
	elseif shape.type ~= "fixed" and shape.type ~= "leveled" or type(shape.fixed) ~= "table" then
		return nil
	end
	local level = node.paramtype2 == "leveled" and param2 % 128 > 0 and param2 % 128 or node.leveled or 0
	local boxes = {}
	for index, box in ipairs(#shape.fixed == 6 and is_box(shape.fixed) and { shape.fixed } or shape.fixed) do
		if not is_box(box) then
			return nil
		end
		local top = shape.type == "leveled" and level / LEVELS_PER_NODE - 0.5 or box[5]
		boxes[index] = turned({ box[1], box[2], box[3], box[4], top, box[6] }, facedir_of(node, param2))
	end
	return boxes
end

return shapes
