-- Connects the engine's events to the core.
local use = ...
local abi = use("binding/abi")
abi.open()

local clock, faults, hooks, magnet_pass = use("clock"), use("faults"), use("hooks"), use("magnet/pass")
local games, players, tasks = use("magnet/games"), use("players/players"), use("tasks")
local mark_origins, wrap_merging = use("marks/origins"), use("marks/merging")
local wrap_saving = use("marks/saving")
local interface, facts, tables = use("screen/interface"), use("players/facts"), use("binding/tables")
local languages, turns, watch_earning = use("drops/languages"), use("players/turns"), use("marks/earning")
local lib, check = abi.lib, abi.check

-- Other mods and leaving players still call in after the shutdown has closed the world.
local function guarded(work)
	return function(...)
		return abi.world and faults.contain(work, ...) or false
	end
end

-- Another mod's callback may run a command in the middle of a pull or a move. Its reply then waits its turn.
local is_working = false

local function work_alone(work)
	if not is_working then
		is_working = true
		faults.contain(work)
		is_working = false
	end
end

local ticked_step

-- An idle step makes no call to the core, so a step's tick begins with its first work.
local function begin_tick()
	if ticked_step ~= clock.step then
		ticked_step = clock.step
		check(lib.lootstone_tick(abi.world, clock.now_ms))
	end
end

local function pass_and_tasks()
	if #players.magnets > 0 or tasks.pending then
		begin_tick()
	end
	if #players.magnets > 0 and faults.contain(magnet_pass) or tasks.pending then
		tasks.run()
	end
end

local step = guarded(function(dtime)
	clock.now_ms, clock.step = clock.now_ms + 1000 * dtime, clock.step + 1
	work_alone(pass_and_tasks)
	faults.contain(languages.step)
	turns.step()
	interface.step()
end)

hooks.sweep = guarded(function(pos, name)
	local centre = abi.point(pos.x, pos.y, pos.z)
	begin_tick()
	tasks.pending = true
	return check(
		lib.lootstone_sweep(abi.world, centre, name and players.number(name) or lib.LOOTSTONE_NOBODY)
	) == 1
end)

-- Only a line with a word after its verb can name an item.
local function language_needed(name, line)
	return line:find("^%S+%s+%S+%s+%S") and facts.language(name)
end

local run_command = guarded(function(name, line)
	local function run()
		begin_tick()
		tasks.give_line(name, line)
		work_alone(tasks.run)
	end
	if not turns.take(name, run, language_needed(name, line)) then
		core.chat_send_player(name, "Too many of your commands are waiting. Try again in a moment.")
	end
end)
use("players/commands").register(run_command, tables.commands())
interface.connect(guarded)

core.register_on_joinplayer(guarded(function(player)
	players.refresh()
	-- The interface has told their name and language, and the first step has read the settings.
	check(lib.lootstone_greet(abi.world, players.caller(player:get_player_name())))
	tasks.pending = true
end))
core.register_on_leaveplayer(guarded(players.refresh))
core.register_on_shutdown(abi.close)
core.register_on_mods_loaded(guarded(function()
	local drop = core.registered_entities["__builtin:item"]
	drop.on_activate = drop.on_activate or function() end
	games.recognise(drop)
	wrap_merging(drop)
	wrap_saving(drop)
	mark_origins(drop)
	core.after(0, guarded(watch_earning))
	-- Registered last, so that a game's own pickup runs first.
	core.register_globalstep(step)
end))
