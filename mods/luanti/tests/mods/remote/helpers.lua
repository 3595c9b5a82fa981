-- What the tests' Lua has at hand.
local PATIENCE_S = 60
local lines_heard = 0

remote.seconds = 0
remote.player = core.get_player_by_name

core.register_on_chat_message(function()
	lines_heard = lines_heard + 1
end)
table.insert(core.registered_on_chat_messages, 1, table.remove(core.registered_on_chat_messages))

function core.get_server_status() end
function core.send_join_message() end
function core.send_leave_message() end

function remote.lines_heard()
	return lines_heard
end

-- A place on the flat map, where height 0 is the top of the ground.
function remote.at(x, y, z)
	return vector.new(x, y + 8.5, z)
end

function remote.await(holds, ...)
	local deadline = remote.seconds + PATIENCE_S
	while not holds(...) do
		assert(remote.seconds < deadline, "waited in vain")
		coroutine.yield()
	end
end

-- Waits in game time, and for as many steps as an idle server would make of it.
function remote.wait(seconds)
	local finish, steps = remote.seconds + seconds, seconds / 0.1
	while remote.seconds < finish or steps > 0 do
		steps = steps - 1
		coroutine.yield()
	end
end

function remote.emerge(low, high)
	local emerged = false
	core.emerge_area(low, high, function(_, _, remaining)
		emerged = remaining == 0
	end)
	remote.await(function()
		return emerged
	end)
end

-- Puts a player somewhere, on land that is active for `reach` nodes round them.
function remote.place(name, pos, reach)
	local extent = vector.new(reach or 16, 16, reach or 16)
	remote.emerge(pos - extent, pos + extent)
	remote.await(function()
		-- The player's last report of their old place may still be on its way.
		local settled = vector.distance(remote.player(name):get_pos(), pos) < 0.01
		if not settled then
			remote.player(name):set_pos(pos)
		end
		return settled and core.compare_block_status(pos, "active")
	end)
	remote.wait(0.2)
end

function remote.grant(name, privilege, held)
	local privileges = core.get_player_privs(name)
	privileges[privilege] = held ~= false or nil
	core.set_player_privs(name, privileges)
end

-- A drop that neither hops, falls nor merges.
function remote.pin(pos, stack)
	local object = core.spawn_item(pos, stack)
	object:get_luaentity():disable_physics()
	return object
end

function remote.entities(name)
	local found = {}
	for _, entity in pairs(core.luaentities) do
		-- A drop that was picked up just before a shutdown comes back empty.
		local is_gone = not entity.object:get_pos() or entity._removed or entity.itemstring == ""
		if entity.name == name and not is_gone then
			table.insert(found, entity)
		end
	end
	return found
end

function remote.drops()
	return remote.entities("__builtin:item")
end

local function totals(stacks)
	local counts = {}
	for _, stack in ipairs(stacks) do
		if not stack:is_empty() then
			counts[stack:get_name()] = (counts[stack:get_name()] or 0) + stack:get_count()
		end
	end
	return counts
end

function remote.lying()
	local stacks = {}
	for index, entity in ipairs(remote.drops()) do
		stacks[index] = ItemStack(entity.itemstring)
	end
	return totals(stacks)
end

function remote.held(name)
	return totals(remote.player(name):get_inventory():get_list("main"))
end

function remote.await_drops(count)
	remote.await(function()
		return #remote.drops() == count
	end)
end

-- Fills every slot, the first with `first`.
function remote.fill(name, first, rest)
	local inventory = remote.player(name):get_inventory()
	for slot = 1, inventory:get_size("main") do
		inventory:set_stack("main", slot, slot == 1 and first or rest or "default:gravel 99")
	end
end

-- Takes Lootstone's step out of the engine's hands, and returns it.
function remote.take_lootstone_step()
	for index, step in ipairs(core.registered_globalsteps) do
		if debug.getinfo(step, "S").source:find("lootstone/src/") then
			core.registered_globalsteps[index] = function() end
			return step
		end
	end
	error("Lootstone has no step")
end

-- The names of the look-ups and the core's functions that twenty steps call.
function remote.outside_calls(step)
	local calls, look_ups = {}, {}
	for name, work in pairs(core) do
		look_ups[work] = name:find("^get_objects_") and name or nil
	end
	jit.off()
	jit.flush()
	-- A tail call has no name, so a look-up is known by its function.
	debug.sethook(function()
		local called = debug.getinfo(2, "fn")
		local name = look_ups[called.func] or called.name or ""
		if look_ups[called.func] or name:find("^lootstone_") then
			table.insert(calls, name)
		end
	end, "c")
	for _ = 1, 20 do
		step(0.1)
	end
	debug.sethook()
	jit.on()
	return calls
end
