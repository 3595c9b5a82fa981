-- Answers a sweep's two questions, the drops and the ground, over as many steps as the core's budget asks for.
local use = ...
local drops, faults, ground = use("drops/drops"), use("faults"), use("map/ground")
local abi = use("binding/abi")
local lib, check = abi.lib, abi.check

local DROPS_AT_ONCE = 32

local function spend(work, count)
	if check(lib.lootstone_count_work(abi.world, work, count)) == 0 then
		coroutine.yield()
	end
end

local function give_drops(area)
	local objects = drops.objects_in(area)
	local rows, count = abi.struct("LootstoneDrop").array(#objects), 0
	for index, object in ipairs(objects) do
		local snapshot = faults.contain(drops.read, object)
		if snapshot then
			drops.copy(snapshot, rows, count)
			count = count + 1
		end
		if index % DROPS_AT_ONCE == 0 then
			spend(lib.LOOTSTONE_WORK_DROPS, DROPS_AT_ONCE)
		end
	end
	return lib.lootstone_give_drops(abi.world, rows, count)
end

local function node_at(point)
	return vector.round(vector.new(point.x, point.y, point.z))
end

local function give_ground(area)
	local box = ground.read(node_at(area.low), node_at(area.high), function(count)
		spend(lib.LOOTSTONE_WORK_BLOCKS, count)
	end)
	-- A node's position is its middle.
	local origin = abi.point(box.low.x - 0.5, box.low.y - 0.5, box.low.z - 0.5)
	return lib.lootstone_give_blocks(abi.world, origin, box.size.x, box.size.y, box.size.z, box.cells)
end

local survey, under_way = {}, nil

function survey.go_on()
	assert(coroutine.resume(under_way))
end

-- If `give` throws, the core tells the player why nothing moved. It reads `area` before its first pause.
local function begin(give, area, failure)
	under_way = coroutine.create(function()
		local result, cause = faults.contain(give, area)
		check(result or lib.lootstone_fail_task(abi.world, failure .. " (" .. cause .. ")"))
	end)
	survey.go_on()
end

function survey.drops(area)
	begin(give_drops, area, "the drops could not be listed")
end

function survey.ground(area)
	begin(give_ground, area, "the map could not be read")
end

return survey
