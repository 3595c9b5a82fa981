-- Luanti's own pickup shows nothing, so a picture of the item flies to the player, with a sound.
local use = ...
local clock = use("clock")

local FLIGHT_S, CHEST_HEIGHT, SIZE = 0.35, 0.9, 0.22
-- A heap that is taken at once needs no entity for every stack.
local FLIGHTS_PER_STEP = 12

-- No sound has this handle.
local NO_SOUND = -1

-- By player: { flights, sounds }, of this step's pulls.
local step_ms, shown = nil, {}

local function shown_to(player)
	if step_ms ~= clock.now_ms then
		step_ms, shown = clock.now_ms, {}
	end
	shown[player] = shown[player] or { flights = 0, sounds = {} }
	return shown[player]
end

local function steer(flight)
	local goal, pos = flight.player and flight.player:get_pos(), flight.object:get_pos()
	if not goal or flight.left_s <= 0 then
		flight.object:remove()
	else
		local way = vector.offset(goal, 0, CHEST_HEIGHT, 0) - pos
		flight.object:set_velocity(way / math.max(flight.left_s, FLIGHT_S / 3))
	end
end

core.register_entity("lootstone:flight", {
	initial_properties = {
		visual = "wielditem",
		visual_size = { x = SIZE, y = SIZE },
		automatic_rotate = 6,
		is_visible = false,
		pointable = false,
		static_save = false,
	},
	left_s = FLIGHT_S,
	on_step = function(flight, dtime)
		flight.left_s = flight.left_s - dtime
		steer(flight)
	end,
})

local effects = {}

-- Runs a pickup. The game or a mod may play a sound for each stack, which is let through once a step.
function effects.without_repeats(player, take, ...)
	local play, sounds = core.sound_play, shown_to(player).sounds
	function core.sound_play(sound, ...)
		local name = type(sound) == "table" and sound.name or sound or ""
		if sounds[name] then
			return NO_SOUND
		end
		sounds[name] = true
		return play(sound, ...)
	end
	local finished, fault = pcall(take, ...)
	core.sound_play = play
	assert(finished, fault)
end

-- Call within a pickup. It is silent if the player's pulls have made any sound in this step.
function effects.sound(player, sound)
	if not next(shown_to(player).sounds) then
		local pitch = 0.9 + 0.3 * math.random()
		core.sound_play(sound, { object = player, gain = 0.4, pitch = pitch, max_hear_distance = 12 }, true)
	end
end

function effects.show(stack, from, player, sound)
	effects.sound(player, sound)
	local so_far = shown_to(player)
	so_far.flights = so_far.flights + 1
	local object = so_far.flights <= FLIGHTS_PER_STEP and core.add_entity(from, "lootstone:flight")
	if object then
		object:set_properties({
			is_visible = true,
			wield_item = stack:is_known() and stack:get_name() or "unknown",
		})
		local flight = object:get_luaentity()
		flight.player = player
		steer(flight)
	end
end

return effects
