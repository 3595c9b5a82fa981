-- One pass of the magnets: the core says where to look and what to try.
local use = ...
local find_nearby, abi = use("magnet/nearby"), use("binding/abi")
local players, pull = use("players/players"), use("magnet/pull")
local lib, check = abi.lib, abi.check

local attempt, area_rows = abi.new("LootstoneAttempt"), abi.array("LootstoneArea")

-- Returns whether anyone was due.
return function()
	local rows, count = players.magnet_rows()
	local areas = area_rows(count)
	local due = check(lib.lootstone_look_ups(abi.world, rows, count, areas))
	if due == 0 then
		return false
	end
	check(lib.lootstone_offer(abi.world, find_nearby(areas, due)))
	while check(lib.lootstone_next_attempt(abi.world, attempt)) == 1 do
		pull(attempt)
	end
	return true
end
