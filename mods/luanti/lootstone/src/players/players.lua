-- Players as the core sees them.
local use = ...
local clock, faults, looks, abi = use("clock"), use("faults"), use("drops/looks"), use("binding/abi")
local lib, check = abi.lib, abi.check

-- The game does not give a single player the server privilege, though the world is theirs.
local IS_SINGLE_PLAYER = core.is_singleplayer()
-- Reading privileges is a database query, so a pass that pulls nothing makes do with some this old.
local RIGHTS_LAST_MS, LISTED_RIGHTS_LAST_MS = 3000, 1000

for privilege, description in pairs({
	magnet = "Can use /magnet where lootstone.op_only is set",
	gather = "Can use /gather where lootstone.gather.op_only is set",
}) do
	-- Operators and single players need neither.
	core.register_privilege(privilege, { description = description, give_to_singleplayer = false })
end

local numbers, names = {}, { [lib.LOOTSTONE_NOBODY] = "" }
-- By name: { flags, read_ms, passed_flags }. The flags are the player's bits that privileges and looks decide.
local rights = {}
local rows = abi.array("LootstonePlayer")

-- `magnets` lists the connected players whose magnet is on.
local players = { magnets = {} }

function players.number(name)
	if not numbers[name] then
		numbers[name] = check(lib.lootstone_player(abi.server, name))
		names[numbers[name]] = name
	end
	return numbers[name]
end

function players.name(number)
	return names[number]
end

-- `/grant` and `/revoke` tell the engine through this function. Other mods may not.
local notify = core.notify_authentication_modified
function core.notify_authentication_modified(...)
	for _, known in pairs(rights) do
		known.read_ms = -math.huge
	end
	return notify(...)
end

local function read_rights(name)
	local privileges, known = core.get_player_privs(name), rights[name] or {}
	local object = core.get_player_by_name(name)
	local takes_part = privileges.interact and not (object and looks.is_spectator(object))
	known.flags = ((IS_SINGLE_PLAYER or privileges.server) and lib.LOOTSTONE_PLAYER_OPERATOR or 0)
		+ (IS_SINGLE_PLAYER and lib.LOOTSTONE_PLAYER_SINGLE or 0)
		+ (takes_part and 0 or lib.LOOTSTONE_PLAYER_AWAY)
		+ (privileges.magnet and lib.LOOTSTONE_PLAYER_MAY_MAGNET or 0)
		+ (privileges.gather and lib.LOOTSTONE_PLAYER_MAY_GATHER or 0)
	rights[name], known.read_ms = known, clock.now_ms
	return known
end

-- Returns the flags to tell the core, and remembers that it was told them.
local function pass_on(known)
	if known then
		known.passed_flags = known.flags
		return known.flags
	end
end

-- Whether a player of this pass or sweep has other rights by now than the core was told of. It asks once a step.
function players.have_rights_changed(name)
	local known = rights[name]
	if known.read_ms ~= clock.now_ms then
		read_rights(name)
	end
	return known.flags ~= known.passed_flags
end

local NOWHERE = vector.zero()

-- Returns where the player is, and `flags` with what their body adds.
local function read_body(object, flags, needs)
	local pos = object and object:get_pos()
	if not pos or object:get_hp() <= 0 then
		flags = bit.bor(flags, lib.LOOTSTONE_PLAYER_AWAY)
	elseif bit.band(needs, lib.LOOTSTONE_NEEDS_SNEAKING) ~= 0 and object:get_player_control().sneak then
		flags = flags + lib.LOOTSTONE_PLAYER_SNEAKING
	end
	return pos or NOWHERE, flags
end

local function fill(row, pos, flags)
	row.pos.x, row.pos.y, row.pos.z, row.flags = pos.x, pos.y, pos.z, flags
end

-- The console and chat bridges call commands too, in the name of someone who is not connected.
function players.caller(name)
	local row = abi.new("LootstonePlayer")
	row.id = players.number(name)
	fill(row, read_body(core.get_player_by_name(name), read_rights(name).flags, lib.LOOTSTONE_NEEDS_SNEAKING))
	return row
end

-- Lost rights come to light before a pull. So they are read again only where a player may be waiting for one.
local function is_due(known, needs)
	local may_wait = bit.band(known.flags, lib.LOOTSTONE_PLAYER_AWAY) ~= 0
		or bit.band(needs, lib.LOOTSTONE_NEEDS_OPERATOR) ~= 0
	return known.read_ms == -math.huge or may_wait and clock.now_ms - known.read_ms >= RIGHTS_LAST_MS
end

-- The second loop makes no call to the engine, so that LuaJIT compiles it.
function players.magnet_rows()
	local magnets = players.magnets
	for _, magnet in ipairs(magnets) do
		local known = rights[magnet.name]
		if not known or is_due(known, magnet.needs) then
			known = faults.contain(read_rights, magnet.name)
		end
		magnet.pos, magnet.flags =
			read_body(magnet.object, pass_on(known) or lib.LOOTSTONE_PLAYER_AWAY, magnet.needs)
	end
	local array = rows(#magnets)
	for index, magnet in ipairs(magnets) do
		array[index - 1].id = magnet.id
		fill(array[index - 1], magnet.pos, magnet.flags)
	end
	return array, #magnets
end

function players.all_rows()
	local connected, count = core.get_connected_players(), 0
	local array = rows(#connected)
	for _, object in ipairs(connected) do
		local name = object:get_player_name()
		local id, known = faults.contain(players.number, name), rights[name]
		if not known or clock.now_ms - known.read_ms >= LISTED_RIGHTS_LAST_MS then
			known = faults.contain(read_rights, name)
		end
		if id then
			array[count].id = id
			fill(array[count], read_body(object, pass_on(known) or 0, lib.LOOTSTONE_NEEDS_SNEAKING))
			count = count + 1
		end
	end
	return array, count
end

-- The game still lists a player while they are `leaving`.
function players.refresh(leaving)
	local magnets = {}
	for _, object in ipairs(core.get_connected_players()) do
		local name = object:get_player_name()
		local id = faults.contain(players.number, name)
		local needs = id and check(lib.lootstone_needs(abi.server, id)) or 0
		if object ~= leaving and bit.band(needs, lib.LOOTSTONE_NEEDS_PASS) ~= 0 then
			table.insert(magnets, { id = id, name = name, object = object, needs = needs })
		end
	end
	players.magnets = magnets
end

return players
