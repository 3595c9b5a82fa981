-- Does what the core asks for, outside the magnet's pass.
local use = ...
local faults, give_settings, move = use("faults"), use("settings/settings"), use("gather/move")
local clock, facts, languages = use("clock"), use("players/facts"), use("drops/languages")
local abi = use("binding/abi")
local players, pull, survey = use("players/players"), use("magnet/pull"), use("gather/survey")
local screen = use("screen/screen")
local lib, check = abi.lib, abi.check

-- More than can join the core's queue in a step, so that it shrinks.
local WAITING_LINES_PER_STEP = 48

local task = abi.new("LootstoneTask")
local lines_left, counted_in_step = 0, nil

-- `pending` is set while the core may have something to ask.
local tasks = { pending = true }

-- Hands the core a typed line. Its replies, or the line itself if it must wait, come as tasks.
function tasks.give_line(name, line)
	facts.describe_hand(name)
	check(lib.lootstone_command(abi.world, players.caller(name), line))
	tasks.pending = true
	players.refresh()
	screen.note_line(name, line)
end

local TASKS = {
	[lib.LOOTSTONE_TASK_TELL] = function()
		core.chat_send_player(players.name(task.player), abi.text(task.text))
	end,
	[lib.LOOTSTONE_TASK_SHOW_SCREEN] = function()
		screen.show(players.name(task.player))
	end,
	[lib.LOOTSTONE_TASK_LOG] = function()
		core.log("action", "[lootstone] " .. abi.text(task.text))
	end,
	[lib.LOOTSTONE_TASK_WARN] = function()
		core.log("warning", "[lootstone] " .. abi.text(task.text))
	end,
	[lib.LOOTSTONE_TASK_READ_SETTINGS] = function()
		check(give_settings())
		languages.learn(core.settings:get("lootstone.language") or "")
		players.refresh()
	end,
	[lib.LOOTSTONE_TASK_COMMAND] = function()
		lines_left = lines_left - 1
		tasks.give_line(players.name(task.player), abi.text(task.text))
	end,
	[lib.LOOTSTONE_TASK_READ_INVENTORY] = function()
		facts.describe_inventory(players.name(task.player))
	end,
	[lib.LOOTSTONE_TASK_FIND_DROPS] = function()
		survey.drops(task.area)
	end,
	[lib.LOOTSTONE_TASK_READ_GROUND] = function()
		survey.ground(task.area)
	end,
	[lib.LOOTSTONE_TASK_READ_ON] = survey.go_on,
	[lib.LOOTSTONE_TASK_LIST_PLAYERS] = function()
		check(lib.lootstone_give_players(abi.world, players.all_rows()))
	end,
	[lib.LOOTSTONE_TASK_PULL] = function()
		pull(task)
	end,
	[lib.LOOTSTONE_TASK_MOVE] = function()
		move(task)
	end,
}

function tasks.run()
	if counted_in_step ~= clock.step then
		lines_left, counted_in_step = WAITING_LINES_PER_STEP, clock.step
	end
	tasks.pending = true
	while tasks.pending and lines_left > 0 do
		local kind = check(lib.lootstone_poll(abi.world, task))
		tasks.pending = kind ~= lib.LOOTSTONE_TASK_IDLE
		if kind == lib.LOOTSTONE_TASK_WAIT then
			return
		elseif TASKS[kind] then
			faults.contain(TASKS[kind])
		end
	end
end

return tasks
