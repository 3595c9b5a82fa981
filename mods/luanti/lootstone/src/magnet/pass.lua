-- One pass of the magnets: the core says where to look and what to try.
local use = ...
local find_nearby, native = use("magnet/nearby"), use("binding/native")
local players, pull = use("players/players"), use("magnet/pull")
local lib, check = native.lib, native.check

local attempt, area_rows = native.new("LootstoneAttempt"), native.array("LootstoneArea")

-- Returns whether anyone was due.
return function()
	local rows, count = players.magnet_rows()
	local areas = area_rows(count)
	local due = check(lib.lootstone_look_ups(native.world, rows, count, areas))
	if due == 0 then
		return false
	end
	check(lib.lootstone_offer(native.world, find_nearby(areas, due)))
	while check(lib.lootstone_next_attempt(native.world, attempt)) == 1 do
		pull(attempt)
	end
	return true
end
