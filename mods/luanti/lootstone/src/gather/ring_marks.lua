-- Points at a finished ring for a few seconds, since drops vanish in tall grass. Particles leave nothing behind.
local use = ...
local clock = use("clock")

local SHOWN_S, HEIGHT, MOST_MARKS = 6, 1.4, 48
-- A ring is finished when no drop has come for this long. Sweeps that follow each other are marked in parts.
local QUIET_MS, MOST_NOTED = 300, 4096

local spots, is_noted, last_ms = {}, {}, 0

local ring_marks = {}

---@param ground {x: number, y: number, z: number} under a drop that has just been moved
function ring_marks.note(ground)
	local spot =
		{ x = math.floor(ground.x + 0.5), y = math.floor(ground.y + 0.5), z = math.floor(ground.z + 0.5) }
	local key = core.hash_node_position(spot)
	last_ms = clock.now_ms
	if not is_noted[key] then
		spot.x, spot.y, spot.z = ground.x, ground.y + HEIGHT, ground.z
		is_noted[key], spots[#spots + 1] = true, spot
	end
end

function ring_marks.step()
	if not spots[1] or clock.now_ms - last_ms < QUIET_MS and #spots < MOST_NOTED then
		return
	end
	local finished, count = spots, math.min(#spots, MOST_MARKS)
	spots, is_noted = {}, {}
	for mark = 1, count do
		core.add_particle({
			pos = finished[math.ceil(mark * #finished / count)],
			texture = "lootstone_mark.png",
			expirationtime = SHOWN_S,
			size = 4,
			vertical = true,
			glow = 14,
		})
	end
end

return ring_marks
