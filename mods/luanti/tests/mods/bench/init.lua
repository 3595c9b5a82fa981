-- Times Lootstone's step and the engine's bare work, each at the start of a server step of its own.
local ffi = core.request_insecure_environment().require("ffi")
ffi.cdef("int clock_gettime(int clock, long time[2]);")

bench = {}

local THREAD_CPU_CLOCK = 3
local DROPS, HEAP, RADIUS = 2000, 1000, 5
-- Every magnet is due on each step. A round includes the retries, and a fresh reading of every drop.
local STEP_S, STEPS = 0.1, 31
local SPAM_STEPS, MOST_STEPS = 40, 2000
local KINDS = { "default:dirt", "default:cobble", "default:sand", "default:stick" }
local step, peers_scan, places = nil, nil, {}

local time = ffi.new("long[2]")

local function cpu_us()
	ffi.C.clock_gettime(THREAD_CPU_CLOCK, time)
	return tonumber(time[0]) * 1e6 + tonumber(time[1]) / 1e3
end

local function timed(work, ...)
	coroutine.yield()
	local began = cpu_us()
	work(...)
	return cpu_us() - began
end

-- item_drop scans from a timer that it sets anew each time.
local function take_peers_scan()
	local after = core.after
	function core.after(seconds, work, ...)
		if not debug.getinfo(work, "S").source:find("item_drop/") then
			return after(seconds, work, ...)
		end
		peers_scan = work
	end
	remote.await(function()
		return peers_scan
	end)
end

function bench.begin()
	if core.get_modpath("item_drop") then
		take_peers_scan()
	end
	step = remote.take_lootstone_step()
	-- The drops hang still, and stepping thousands of them would only make the run long.
	core.registered_entities["__builtin:item"].on_step = nil
end

function bench.so_far()
	coroutine.yield()
	local seconds = os.clock()
	collectgarbage()
	return { seconds, collectgarbage("count") / 1024 }
end

function bench.command(names, command, words)
	for _, name in ipairs(names) do
		core.registered_chatcommands[command].func(name, words)
	end
end

local function clear()
	for _, entity in ipairs(remote.drops()) do
		entity.object:remove()
	end
	coroutine.yield()
end

-- Lets LuaJIT compile what it would have on a running server.
local function warm_up(drops)
	for _ = 1, 300 do
		step(STEP_S)
	end
	assert(#remote.drops() == drops)
end

function bench.stand_apart(names)
	for index, name in ipairs(names) do
		places[index] = remote.at(index % 5 * 24 - 48, 0, index % 4 * 24 - 36)
		remote.place(name, places[index])
		remote.fill(name, "default:gravel 99")
	end
end

-- What appears while a player uses it is marked as theirs.
core.register_craftitem("bench:wand", {
	on_use = function(_, _, work, ...)
		work(...)
	end,
})

local function scatter(in_reach)
	local random = PcgRandom(1)
	for _, place in ipairs(places) do
		for index = 1, DROPS / #places do
			local aside = index > in_reach and 12 or 0
			local pos =
				vector.offset(place, random:next(-45, 45) / 10 + aside, 0.3, random:next(-45, 45) / 10)
			remote.pin(pos, KINDS[index % #KINDS + 1])
		end
	end
end

function bench.scatter(in_reach, earner)
	clear()
	core.registered_items["bench:wand"].on_use(nil, earner and remote.player(earner), scatter, in_reach)
	warm_up(DROPS)
end

function bench.crowd_round_a_heap(names)
	clear()
	for index, name in ipairs(names) do
		places[index] = remote.at(index % 8 * 0.4 - 1.4, 0, index / 20 - 1.5)
		remote.place(name, places[index], 0)
		remote.fill(name, "default:gravel 99")
	end
	for index = 1, HEAP do
		remote.pin(remote.at(index % 32 / 8 - 2, 0.3, index / 256 - 2), "default:cobble 99")
	end
	warm_up(HEAP)
end

-- Microseconds a scan.
function bench.round(with_peer)
	local ours, bare, peer, boxes = 0, 0, 0, {}
	for index, place in ipairs(places) do
		boxes[index] = { vector.subtract(place, RADIUS), vector.add(place, RADIUS) }
	end
	local function look_up_bare()
		for _, box in ipairs(boxes) do
			core.get_objects_in_area(box[1], box[2])
		end
	end
	for _ = 1, STEPS do
		ours, bare = ours + timed(step, STEP_S), bare + timed(look_up_bare)
		peer = peer + (with_peer and peers_scan and timed(peers_scan) or 0)
	end
	return { ours = ours / STEPS, bare = bare / STEPS, peer = peer / STEPS }
end

function bench.gather_at_the_origin(names)
	for _, name in ipairs(names) do
		remote.place(name, remote.at(0, 0, 0), 80)
	end
	remote.grant(names[1], "server")
end

local cells = {}

-- What any sweep costs the engine: one look-up, each drop's position, and one read of the map.
local function sweep_bare()
	for _, object in ipairs(core.get_objects_in_area(vector.new(-64, -56, -64), vector.new(64, 72, 64))) do
		object:get_pos()
	end
	VoxelManip(vector.new(-40, -12, -40), vector.new(40, 28, 40)):get_data(cells)
end

local function median_us(work, ...)
	local times = {}
	for index = 1, 7 do
		times[index] = timed(work, ...)
	end
	table.sort(times)
	return times[4]
end

-- The longest step of one sweep, its command included, or of some steps on each of which all `...` ask for one.
function bench.sweep(drops, is_half_protected, ...)
	local spammers, random = { ... }, PcgRandom(1)
	clear()
	for _ = 1, drops do
		remote.pin(
			remote.at(random:next(-480, 480) / 10, 0.3, random:next(-480, 480) / 10),
			"default:cobble 99"
		)
	end
	local is_protected, send, moved = core.is_protected, core.chat_send_player, nil
	function core.is_protected(pos)
		return is_half_protected and pos.x > 0
	end
	function core.chat_send_player(_, line)
		moved = moved or tonumber(line:match("Gathered (%d+)"))
	end
	local bare, longest, steps = median_us(sweep_bare), 0, 0
	local function ask_and_step()
		bench.command(steps == 0 and { "p1" } or spammers, "gather", "")
		step(STEP_S)
	end
	repeat
		longest, steps = math.max(longest, timed(ask_and_step)), steps + 1
		assert(steps < MOST_STEPS, "the sweep did not end")
	until moved and (#spammers == 0 or steps >= SPAM_STEPS)
	assert(moved >= 60, "the sweep moved too little")
	-- The spammers' last sweeps must not run into the next round.
	warm_up(drops)
	core.is_protected, core.chat_send_player = is_protected, send
	return { ours = longest, bare = bare, steps = steps }
end

local joining_us

-- From now on, Lootstone's share of a join is timed.
function bench.time_joins()
	for index, greet in ipairs(not joining_us and core.registered_on_joinplayers or {}) do
		if debug.getinfo(greet, "S").source:find("lootstone/src/") then
			core.registered_on_joinplayers[index] = function(...)
				local began = cpu_us()
				greet(...)
				joining_us = joining_us + cpu_us() - began
			end
		end
	end
	joining_us = 0
end

-- The longest step from a join until the items have their names in that player's language.
function bench.after_a_join()
	assert(joining_us > 0, "no join was timed")
	local longest = joining_us + timed(step, STEP_S)
	for _ = 1, 60 do
		longest = math.max(longest, timed(step, STEP_S))
	end
	return { ours = longest, bare = median_us(sweep_bare) }
end

-- The longest step until each of these players, who type their line in one step, has had an answer.
function bench.filters(names, words)
	local send, is_answered, unanswered = core.chat_send_player, {}, #names
	function core.chat_send_player(name)
		unanswered, is_answered[name] = unanswered - (is_answered[name] and 0 or 1), true
	end
	local bare, longest, steps = median_us(sweep_bare), 0, 0
	local function ask_and_step()
		bench.command(steps == 0 and names or {}, "magnet", words)
		step(STEP_S)
	end
	repeat
		longest, steps = math.max(longest, timed(ask_and_step)), steps + 1
		assert(steps < MOST_STEPS, "a line was never answered")
	until unanswered == 0
	step(STEP_S)
	core.chat_send_player = send
	return { ours = longest, bare = bare }
end

local MOBS = 500

local function idle(mob)
	core.get_node(mob.object:get_pos())
end

core.register_entity("bench:mob", { initial_properties = { static_save = false }, on_step = idle })

-- Lootstone wraps every entity's step, whether or not a magnet is on.
function bench.watch_mobs(round_count, name)
	local mobs, rounds = {}, {}
	for index = 1, MOBS do
		mobs[index] = core.add_entity(remote.player(name):get_pos(), "bench:mob"):get_luaentity()
	end
	local function step_all(on_step)
		for _, mob in ipairs(mobs) do
			on_step(mob)
		end
	end
	for round = 1, round_count do
		rounds[round] = { ours = median_us(step_all, mobs[1].on_step), bare = median_us(step_all, idle) }
	end
	return rounds
end

local PILED_DROPS, SWEEPS, WHOLE_STEPS = 200, 4, 30
local HUT, BESIDE_THE_HUT = remote.at(8, 0, 8), remote.at(16, 0, 8)

-- The server thread's time for one step of everything: the engine, the game and the mods.
local function whole_step_us(name)
	remote.place(name, BESIDE_THE_HUT)
	remote.wait(1)
	local began = cpu_us()
	for _ = 1, WHOLE_STEPS do
		coroutine.yield()
	end
	return (cpu_us() - began) / WHOLE_STEPS
end

local function build_a_hut(width)
	local wall = (width + 1) / 2
	for x = -wall, wall do
		for z = -wall, wall do
			for y = 0.5, 3.5 do
				local is_wall = math.abs(x) == wall or math.abs(z) == wall or y == 3.5
				core.set_node(vector.offset(HUT, x, y, z), { name = is_wall and "mapgen_stone" or "air" })
			end
		end
	end
end

-- The whole step after sweeps in a closed hut, where all is piled, and with the same drops still scattered.
function bench.pile(name, width, count)
	local stack = core.registered_aliases.mapgen_stone .. " " .. count
	clear()
	remote.grant(name, "server")
	remote.place(name, HUT, 48)
	remote.fill(name, "things:filler 64", "things:filler 64")
	build_a_hut(width)
	for index = 0, PILED_DROPS - 1 do
		core.add_item(remote.at(index % 14 * 2 - 28, 0.5, math.floor(index / 14) * 2 - 16), stack)
	end
	remote.wait(1)
	local scattered, send, replies = whole_step_us(name), core.chat_send_player, 0
	remote.place(name, HUT)
	function core.chat_send_player()
		replies = replies + 1
	end
	for sweep = 1, SWEEPS do
		bench.command({ name }, "gather", "")
		remote.await(function()
			return replies >= sweep
		end)
	end
	core.chat_send_player = send
	assert(#core.get_objects_inside_radius(HUT, width) > 3, "the sweeps piled too little")
	return { ours = whole_step_us(name), bare = scattered }
end
