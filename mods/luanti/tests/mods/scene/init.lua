-- The scene of testing/probe/src/scene.rs, through Lootstone's own binding. Trust this mod instead of Lootstone.
local insecure = core.request_insecure_environment()
local folder = core.get_modpath("lootstone")
local modules = {}
local function use(name)
	local trust = core.settings:get("scene_core") == "native" and insecure or nil
	modules[name] = modules[name] or loadfile(folder .. "/src/" .. name .. ".lua")(use, trust, folder)
	return modules[name]
end
local ffi, abi = insecure.require("ffi"), use("binding/abi")
local lib, check = abi.lib, abi.check
remote.scene_core = abi.ffi and "native" or "lua"

local function array(name, count)
	return abi.struct("Lootstone" .. name).array(count)
end

local PROFILE = '{"name": "this game", "checks": ["held", "claim", "sight", "machine"], "sneaking": true}'
local GRAPH_TICK, BLOCKS_TICK = 20, 60
local PLAYERS, DROPS, NODES = 4, 64, 144
local MULTIPLIER = bit.lshift(ffi.new("uint64_t", 0x517cc1b7), 32) + 0x27220a95
local floor = math.floor

local server = lib.lootstone_open_profile(PROFILE, core.get_worldpath() .. "/lootstone", nil, 0)
local world = lib.lootstone_open_world(server, "main")
local players, drops = array("Player", PLAYERS), array("Drop", DROPS)
local hash, attempts, moves = ffi.new("uint64_t"), 0, 0

local function hash_word(word)
	hash = bit.bxor(bit.rol(hash, 5), word) * MULTIPLIER
end

local function hash_point(point)
	for _, part in ipairs({ point.x, point.y, point.z }) do
		hash_word(ffi.new("union { double number; uint64_t bits; }", part).bits)
	end
end

local function thirds(x, y, z)
	return abi.point(x / 3, y / 3, z / 3)
end

local function give_graph()
	local nodes, links, count = array("Node", NODES), array("Link", 4 * NODES), 0
	for i = 0, NODES - 1 do
		nodes[i].pos = thirds(i % 12 * 21 - 115 + i % 5, i % 3, floor(i / 12) * 21 - 115 + i % 7)
		nodes[i].forbidden_hulls = i % 13 == 4 and 1 or 0
		for j = 0, NODES - 1 do
			if math.abs(i % 12 - j % 12) + math.abs(floor(i / 12) - floor(j / 12)) == 1 then
				links[count].from, links[count].to, links[count].hull_mask, count = i, j, 1, count + 1
			end
		end
	end
	check(lib.lootstone_give_graph(world, nodes, NODES, links, count, nil, 0))
end

local function give_blocks()
	local cells = abi.bytes(48 * 6 * 48)
	for index = 0, 48 * 6 * 48 - 1 do
		local x, y, z = index % 48, floor(index / 48) % 6, floor(index / (48 * 6))
		cells[index] = y > 1 + (floor(x / 9) + floor(z / 7)) % 2 and lib.LOOTSTONE_BLOCK_AIR
			or (x * 5 + z * 3) % 17 == 9 and lib.LOOTSTONE_BLOCK_HAZARD
			or lib.LOOTSTONE_BLOCK_SOLID
	end
	check(lib.lootstone_give_blocks(world, thirds(-72, -6, -72), 48, 6, 48, cells))
end

local function magnet_pass()
	local areas, attempt = array("Area", PLAYERS), abi.new("LootstoneAttempt")
	local due = check(lib.lootstone_look_ups(world, players, PLAYERS, areas))
	hash_word(due)
	if due == 0 then
		return
	end
	check(lib.lootstone_offer(world, drops, DROPS))
	while check(lib.lootstone_next_attempt(world, attempt)) == 1 do
		hash_word(attempt.drop)
		hash_word(attempt.player)
		local outcome = attempts % 10
		attempts = attempts + 1
		if outcome == lib.LOOTSTONE_OUTCOME_DONE or outcome == lib.LOOTSTONE_OUTCOME_GONE then
			drops[attempt.drop - 1].flags = lib.LOOTSTONE_DROP_NOT_COLLECTABLE
		end
		check(lib.lootstone_report_attempt(world, outcome))
	end
end

local function run_tasks(give_ground)
	local task = abi.new("LootstoneTask")
	repeat
		local kind = check(lib.lootstone_poll(world, task))
		if kind == lib.LOOTSTONE_TASK_FIND_DROPS then
			check(lib.lootstone_give_drops(world, drops, DROPS))
		elseif kind == lib.LOOTSTONE_TASK_READ_GROUND then
			give_ground()
		elseif kind == lib.LOOTSTONE_TASK_MOVE then
			hash_word(task.drop)
			hash_point(task.ground)
			hash_point(task.to)
			moves = moves + 1
			local outcome = moves % 7 == 0 and lib.LOOTSTONE_OUTCOME_BAD_SPOT or lib.LOOTSTONE_OUTCOME_DONE
			check(lib.lootstone_report_move(world, outcome))
		end
	until kind == lib.LOOTSTONE_TASK_IDLE or kind == lib.LOOTSTONE_TASK_WAIT
end

for i = 0, PLAYERS - 1 do
	players[i].pos, players[i].id =
		thirds(i * 17 - 25, 0, i), check(lib.lootstone_player(server, "player" .. i))
	check(lib.lootstone_command(world, players[i], "/magnet on"))
end
for i = 0, DROPS - 1 do
	local drop = drops[i]
	drop.id, drop.pos = i + 1, thirds(i * 37 % 97 - 48, i % 4, i * 53 % 89 - 44)
	drop.kind, drop.count, drop.value = check(lib.lootstone_kind(server, "kind" .. i % 3)), 1, i % 7
end
for tick = 0, 99 do
	check(lib.lootstone_tick(world, tick * 50))
	magnet_pass()
	if tick == GRAPH_TICK or tick == BLOCKS_TICK then
		check(lib.lootstone_sweep(world, thirds(1, 0, 2), lib.LOOTSTONE_NOBODY))
	end
	run_tasks(tick < BLOCKS_TICK and give_graph or give_blocks)
end
lib.lootstone_close_world(world)
check(lib.lootstone_close(server))

remote.scene_hash = bit.tohex(hash)
