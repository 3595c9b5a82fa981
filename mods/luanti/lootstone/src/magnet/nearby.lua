-- Finds the drops for a pass of the magnets. Each is read at most once, however many boxes hold it.
local use = ...
local clock, drops, faults, abi = use("clock"), use("drops/drops"), use("faults"), use("binding/abi")

local Snapshot = drops.Snapshot
local FORGET_AFTER_MS, NOT_READ = 10000, Snapshot.new()

local snapshots, changed_ms, rows = drops.snapshots, drops.changed_ms, abi.array("LootstoneDrop")
local lists, unread, pass = {}, {}, 0
-- By a box's first object: { objects, copies, size }. The snapshots lie all over memory, and their copies in a row.
local boxes, boxes_end_ms = {}, 0

local function is_in(area, pos)
	local low, high = area.low, area.high
	return pos.x >= low.x - drops.MARGIN
		and pos.x <= high.x + drops.MARGIN
		and pos.y >= low.y - drops.MARGIN
		and pos.y <= high.y + drops.MARGIN
		and pos.z >= low.z - drops.MARGIN
		and pos.z <= high.z + drops.MARGIN
end

-- Returns what this box held when it was last searched, and copies of those objects' snapshots.
local function recall(objects)
	local box = boxes[objects[1]]
	if not box or box.size < #objects then
		box = { objects = {}, copies = Snapshot.array(2 * #objects), size = 2 * #objects }
		boxes[objects[1]] = box
	end
	local before = box.objects
	box.objects = objects
	return before, box.copies
end

-- Adds a box's drops to `array`. The first loop makes no call to the engine, so that LuaJIT compiles it.
local function add(area, objects, array, total)
	local unread_count, now_ms, before, copies = 0, clock.now_ms, recall(objects)
	for index = 1, #objects do
		local object, copy = objects[index], copies[index - 1]
		if
			object ~= before[index]
			or now_ms >= copy.trusted_until_ms
			or copy.read_ms <= (changed_ms[object] or -1)
		then
			Snapshot.set(copies, index - 1, snapshots[object] or NOT_READ)
		end
		if now_ms < copy.trusted_until_ms and is_in(area, copy.row.pos) then
			drops.copy(copy, array, total)
			total = total + 1
		elseif snapshots[object] == nil or snapshots[object] and snapshots[object].pass ~= pass then
			unread_count, copy.trusted_until_ms = unread_count + 1, 0
			unread[unread_count] = object
		end
	end
	for index = 1, unread_count do
		local snapshot = faults.contain(drops.read, unread[index])
		if snapshot then
			drops.copy(snapshot, array, total)
			total, snapshot.pass = total + 1, pass
		end
	end
	return total
end

-- Returns the drops in the first `count` of `areas`, and their number. Those that lay still may be out of date.
return function(areas, count)
	if clock.now_ms >= boxes_end_ms then
		boxes, boxes_end_ms = {}, clock.now_ms + FORGET_AFTER_MS
	end
	local most, total = 0, 0
	for index = 1, count do
		lists[index] = drops.objects_in(areas[index - 1])
		most = most + #lists[index]
	end
	local array = rows(most)
	pass = pass + 1
	for index = 1, count do
		if lists[index][1] then
			total = add(areas[index - 1], lists[index], array, total)
		end
	end
	return array, total
end
