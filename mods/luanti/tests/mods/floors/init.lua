-- Tries every kind of node as a floor. Each gets a sealed plot: a tunnel three nodes long, with the sweep's centre
-- and a drop at one end, and the node on trial at the other. That is the only spot on the ring.
floors = {}

local PLOT, PLOTS_PER_SIDE, ORIGIN = vector.new(4, 6, 3), 24, vector.new(0, 32, 0)
local SPOT, FULL_TURN = vector.new(2, 0, 0), 24
-- A sweep is spread over a few steps, and the steps after it cost nothing.
local STEPS_PER_SWEEP = 10
local LOOT = "floors:loot"

core.register_node("floors:wall", { on_blast = function() end })
-- The largest and the smallest drop fall differently. Both burn.
core.register_craftitem(LOOT, { stack_max = 64, groups = { flammable = 3 } })

-- Where the node on trial is, seen from the floor under the spot, and what lies under it and on it.
local SETTINGS = {
	["over a shaft"] = { up = 0, under = "air" },
	["held up"] = { up = 0, under = "floors:wall" },
	["on stone"] = { up = 1, under = "floors:wall" },
	["under a slab"] = { up = -1, under = "floors:wall", over = "floors:slab" },
	["beside the spot"] = { up = 1, aside = 1, under = "floors:wall" },
}
core.register_node("floors:slab", {
	drawtype = "nodebox",
	paramtype = "light",
	node_box = { type = "fixed", fixed = { -0.5, -0.5, -0.5, 0.5, 0, 0.5 } },
})
-- A slab that lets no light in, which some games then take for a full block.
core.register_node("floors:dark_slab", {
	drawtype = "nodebox",
	node_box = core.registered_nodes["floors:slab"].node_box,
})

-- Every kind upright in each setting, and the first kind of each shape in every turn.
local function list_trials()
	local names, trials, seen = {}, {}, {}
	for name in pairs(core.registered_nodes) do
		names[#names + 1] = name ~= "ignore" and name or nil
	end
	table.sort(names)
	for _, name in ipairs(names) do
		for _, setting in ipairs({ "over a shaft", "on stone", "under a slab" }) do
			table.insert(trials, { name = name, param2 = 0, setting = setting })
		end
		if core.get_item_group(name, "falling_node") + core.get_item_group(name, "attached_node") ~= 0 then
			table.insert(trials, { name = name, param2 = 0, setting = "held up" })
		end
		local node = core.registered_nodes[name]
		-- Lootstone does not foresee a harmless liquid that has yet to flow.
		if node.liquidtype == "none" or node.liquidtype == "source" and node.damage_per_second > 0 then
			table.insert(trials, { name = name, param2 = 0, setting = "beside the spot" })
		end
		local box = node.walkable and node.paramtype2 ~= "none" and (node.collision_box or node.node_box)
		local shape = box and node.paramtype2 .. dump(box, "")
		if shape and not seen[shape] then
			seen[shape] = true
			for param2 = 1, FULL_TURN - 1 do
				table.insert(trials, { name = name, param2 = param2, setting = "over a shaft" })
			end
		end
	end
	return trials
end

-- The floor under the centre of a plot.
local function plot_at(number)
	local x, z = number % PLOTS_PER_SIDE, math.floor(number / PLOTS_PER_SIDE) % PLOTS_PER_SIDE
	return ORIGIN
		+ vector.new(x * PLOT.x + 1, math.floor(number / PLOTS_PER_SIDE ^ 2) * PLOT.y + 2, z * PLOT.z + 1)
end

local function clear_site(count)
	local high = ORIGIN + PLOT * PLOTS_PER_SIDE
	high.y = plot_at(count).y + PLOT.y
	remote.emerge(ORIGIN, high)
	for _, entity in pairs(core.luaentities) do
		entity.object:remove()
	end
	local map, wall = VoxelManip(ORIGIN, high), core.get_content_id("floors:wall")
	local contents = map:get_data()
	for index = 1, #contents do
		contents[index] = wall
	end
	for _, pos in ipairs(core.find_nodes_with_meta(ORIGIN, high)) do
		core.get_meta(pos):from_table()
	end
	map:set_data(contents)
	map:write_to_map()
	local blocks = {}
	for x = ORIGIN.x, high.x, core.MAP_BLOCKSIZE do
		for y = ORIGIN.y, high.y, core.MAP_BLOCKSIZE do
			for z = ORIGIN.z, high.z, core.MAP_BLOCKSIZE do
				table.insert(blocks, vector.new(x, y, z))
				assert(core.forceload_block(blocks[#blocks], true))
			end
		end
	end
	for _, block in ipairs(blocks) do
		remote.await(core.compare_block_status, block, "active")
	end
end

local function place_in(plot, setting)
	return vector.offset(plot.floor + SPOT, 0, setting.up, setting.aside or 0)
end

local function build(plot)
	for x = 0, SPOT.x do
		core.swap_node(vector.offset(plot.floor, x, 1, 0), { name = "air" })
		core.swap_node(vector.offset(plot.floor, x, 2, 0), { name = "air" })
	end
	-- The timer of an earlier trial outlives its node.
	for _, setting in pairs(SETTINGS) do
		core.get_node_timer(place_in(plot, setting)):stop()
	end
	local setting = SETTINGS[plot.setting]
	plot.pos = place_in(plot, setting)
	core.swap_node(vector.offset(plot.pos, 0, -1, 0), { name = setting.under })
	if setting.over then
		core.swap_node(vector.offset(plot.pos, 0, 1, 0), { name = setting.over })
	end
	-- Some nodes' callbacks count on a placer, or on another half. The node is there all the same.
	pcall(core.set_node, plot.pos, { name = plot.name, param2 = plot.param2 })
end

local function underside(object)
	return object:get_pos().y + object:get_properties().collisionbox[2]
end

local trials, plots, lootstone_step

function floors.count()
	trials, lootstone_step = list_trials(), remote.take_lootstone_step()
	return #trials
end

function floors.build(first, last)
	clear_site(last - first + 1)
	plots = {}
	for index = first, last do
		trials[index].floor = plot_at(#plots)
		table.insert(plots, trials[index])
		build(trials[index])
	end
end

-- With a `caller`, they stand on the node on trial and type /gather, and the ring has no spot.
local function ask(centre, caller)
	if not caller then
		return assert(lootstone.gather(centre))
	end
	remote.player(caller):set_pos(centre + SPOT)
	core.registered_chatcommands.gather.func(caller, "")
	lootstone_step(0)
	remote.player(caller):set_pos(remote.at(0, 0, 0))
end

-- The engine's steps are too far apart for thousands of sweeps, so this steps Lootstone itself.
function floors.sweep(first, last, caller)
	for index = first, math.min(last, #plots) do
		local plot = plots[index]
		local centre = vector.offset(plot.floor, 0, 0.5, 0)
		local drop = core.add_item(vector.offset(centre, 0, 0.4, 0), LOOT .. (index % 2 == 0 and " 64" or ""))
		ask(centre, caller)
		for _ = 1, STEPS_PER_SWEEP do
			lootstone_step(0)
		end
		-- A pile may also form on the plain floor beside the caller.
		if drop:get_pos().x ~= centre.x + SPOT.x then
			drop:remove()
		else
			plot.drop = drop
		end
	end
end

function floors.note_heights()
	remote.wait(1)
	for _, plot in ipairs(plots) do
		plot.height = plot.drop and plot.drop:get_pos() and underside(plot.drop)
	end
end

local function fault_of(plot)
	local pos, entity = plot.drop:get_pos(), plot.drop:get_luaentity()
	if not pos or entity._removed or entity.itemstring == "" then
		return "is gone"
	elseif math.abs(pos.x - plot.pos.x) + math.abs(pos.z - plot.floor.z) > 0.05 then
		return "left its spot"
	elseif underside(plot.drop) < plot.floor.y - 0.51 then
		return "fell through"
	elseif math.abs(underside(plot.drop) - plot.height) > 0.05 then
		return "did not keep its height"
	elseif plot.setting == "on stone" and core.get_item_group(plot.name, "pressure_plate") ~= 0 then
		return "lies on a plate"
	end
end

function floors.judge()
	local verdicts = {}
	for index, plot in ipairs(plots) do
		verdicts[index] = {
			name = plot.name,
			param2 = plot.param2,
			setting = plot.setting,
			moved = plot.drop ~= nil,
			fault = plot.drop and fault_of(plot),
		}
	end
	return verdicts
end
