-- Sneak + Aux1 switches the magnet. A mod has no keys of its own.
local use = ...
local commands, tables, turns = use("players/commands"), use("binding/tables"), use("players/turns")

local AUX1, SNEAK = 32, 64
local CHORD = AUX1 + SNEAK
-- The bits of walking, jumping, digging and placing, and the chord's own.
local ACTION_KEYS = 511
local STILL_SPEED = 0.1

local watched, is_held = {}, {}

local chord = {}

function chord.watch(player)
	table.insert(watched, player)
end

function chord.forget(player)
	local index = table.indexof(watched, player)
	if index > 0 then
		table.remove(watched, index)
	end
	is_held[player] = nil
end

-- The same two keys are down when a sprinter sneaks, or a flyer sinks fast.
local function is_meant(player, keys)
	return bit.band(keys, ACTION_KEYS) == CHORD and math.abs(player:get_velocity().y) < STILL_SPEED
end

local function press(name)
	turns.take(name, function()
		if tables.screen(name).chord == "true" then
			commands.type(name, "magnet", "toggle")
		end
	end)
end

function chord.step()
	for _, player in ipairs(watched) do
		local keys = player:get_player_control_bits()
		if bit.band(keys, CHORD) ~= CHORD then
			is_held[player] = nil
		elseif not is_held[player] then
			is_held[player] = true
			if is_meant(player, keys) then
				press(player:get_player_name())
			end
		end
	end
end

return chord
