-- Stages a scenario. The server, players and inventories are real; the clock is the scenario's.
story = {}

local TICK_MS, STACK = 50, 64
local ITEM = "__builtin:item"
local item = core.registered_entities[ITEM]
local lootstone_step, dying_drop

local function is(entity, flag)
	return entity.story and entity.story.is and table.indexof(entity.story.is, flag) > 0
end

-- A scenario's drops neither fall nor merge, and keep their id and data through a restart.
local function remember_story(definition)
	local save, activate = definition.get_staticdata, definition.on_activate
	function definition.get_staticdata(entity)
		local data = save and core.deserialize(save(entity)) or {}
		data.story = entity.story and core.write_json(entity.story)
		return core.serialize(data)
	end
	function definition.on_activate(entity, text, ...)
		local saved = (core.deserialize(text) or {}).story
		entity.story = saved and core.parse_json(saved)
		if activate then
			activate(entity, text, ...)
			entity.object:set_velocity(vector.zero())
			entity.object:set_acceleration(vector.zero())
			entity.random_velocity = 0
			story.apply_flags(entity)
		end
	end
	return definition
end
remember_story(item)
function item.on_step() end
item.try_merge_with, item.merge_with = nil, nil
core.register_entity("story:prop", remember_story({ initial_properties = {} }))

-- It hangs in the node above a drop, and encloses that drop alone.
core.register_node("story:bell_jar", {
	drawtype = "airlike",
	selection_box = { type = "fixed", fixed = { -0.3, -1.49, -0.3, 0.3, -0.5, 0.3 } },
})

function story.apply_flags(entity)
	if entity.story then
		core.registered_items[entity.story.kind].groups.rarity = entity.story.value
	end
	entity._removed = is(entity, "in_flight") or nil
	if entity.on_punch then
		entity.object:set_properties({ pointable = not is(entity, "not_collectable") })
	else
		entity._insta_collect, entity._magnet_timer = true, is(entity, "not_collectable") and -1 or 0
	end
end

lootstone.register_veto(function(drop)
	return is(drop:get_luaentity(), "vetoed")
end)

function core.is_protected(pos)
	for _, entity in ipairs(remote.drops()) do
		if is(entity, "protected") and vector.equals(vector.round(entity.object:get_pos()), pos) then
			return true
		end
	end
	return false
end

core.register_on_dieplayer(function()
	return dying_drop and dying_drop()
end)

for _, kind in ipairs(core.settings:get("story_kinds"):split()) do
	core.register_craftitem(":" .. kind, { stack_max = STACK, groups = {} })
end

local function stack_of(kind, count)
	return ItemStack({ name = kind, count = count })
end

local function keep_active(pos)
	core.forceload_block(pos, true)
	remote.emerge(pos, pos)
	remote.await(core.compare_block_status, pos, "active")
end

local function each_drop()
	local found = {}
	for _, entity in pairs(core.luaentities) do
		if entity.story and entity.object:get_pos() and entity.itemstring ~= "" then
			found[entity.story.id] = entity
		end
	end
	return pairs(found)
end

function story.begin(places)
	lootstone_step = remote.take_lootstone_step()
	lootstone_step(0)
	for _, pos in ipairs(places) do
		keep_active(remote.at(unpack(pos)))
	end
end

function story.set_player(wanted)
	for _, entity in each_drop() do
		core.forceload_block(entity.object:get_pos(), true)
	end
	local player = remote.player(wanted.name)
	remote.place(wanted.name, remote.at(unpack(wanted.pos)), 0)
	remote.grant(wanted.name, "server", wanted.op)
	remote.grant(wanted.name, "interact", wanted.state ~= "spectating")
	player:set_hp(wanted.state == "dead" and 0 or 20)
	local inventory = player:get_inventory()
	inventory:set_size("main", wanted.slots)
	if wanted.refill then
		inventory:set_list("main", {})
		for _, held in ipairs(wanted.holds) do
			local kind, count = unpack(held)
			for left = count, 1, -STACK do
				inventory:add_item("main", stack_of(kind, math.min(left, STACK)))
			end
		end
	end
end

local function spawn(wanted, pos)
	local function add()
		core.add_item(pos, stack_of(wanted.kind, wanted.count))
	end
	if
		is({ story = wanted }, "prop")
		or is({ story = wanted }, "interactable")
		or is({ story = wanted }, "fixture")
	then
		core.add_entity(pos, "story:prop")
	elseif wanted.thrown_by then
		core.item_drop(
			stack_of(wanted.kind, wanted.count),
			remote.player(wanted.thrown_by),
			vector.offset(pos, 0, -1.2, 0)
		)
	elseif wanted.death_of then
		dying_drop = add
		core.run_callbacks(
			core.registered_on_dieplayers,
			0,
			remote.player(wanted.death_of),
			{ type = "set_hp" }
		)
		dying_drop = nil
	else
		add()
	end
	for _, object in ipairs(core.get_objects_inside_radius(pos, 0.1)) do
		local entity = object:get_luaentity()
		if entity and not entity.story and entity.name ~= "lootstone:flight" then
			return entity
		end
	end
end

function story.add_drop(wanted)
	local pos = remote.at(unpack(wanted.pos))
	keep_active(pos)
	local entity = spawn(wanted, pos)
	entity.story = wanted
	entity.object:set_pos(pos)
	entity.object:set_velocity(vector.zero())
	story.apply_flags(entity)
	lootstone.set_no_magnet(entity.object, is(entity, "no_magnet") or false)
	if is(entity, "behind_wall") then
		core.set_node(vector.offset(vector.round(pos), 0, 1, 0), { name = "story:bell_jar" })
	end
end

function story.await_sneak(name, is_sneaking)
	remote.await(function()
		return remote.player(name):get_player_control().sneak == is_sneaking
	end)
end

-- Returns the first line of the player's status.
function story.status(name)
	local send, lines = core.chat_send_player, {}
	function core.chat_send_player(_, line)
		table.insert(lines, line)
	end
	core.registered_chatcommands.magnet.func(name, "status")
	core.chat_send_player = send
	return lines[1]
end

function story.wait(ms)
	for tick = 1, math.ceil(ms / TICK_MS) do
		lootstone_step(TICK_MS / 1000)
		if tick % 50 == 0 then
			coroutine.yield()
		end
	end
end

function story.ground()
	local ground = {}
	for id, entity in each_drop() do
		local pos = entity.object:get_pos() - remote.at(0, 0, 0)
		local count = entity.itemstring and ItemStack(entity.itemstring):get_count() or entity.story.count
		ground[tostring(id)] = { count = count, pos = { pos.x, pos.y, pos.z }, data = entity.story.data }
	end
	return ground
end
