-- Stands in for nodes of other games and mods, with the traits that matter to a gathered drop.
core.register_node("hazards:portal", { drawtype = "airlike", walkable = false, groups = { portal = 1 } })

local function register_shape(name, boxes, definition)
	definition.drawtype, definition.node_box = "nodebox", { type = "fixed", fixed = boxes }
	core.register_node("hazards:" .. name, definition)
end

-- VoxeLibre's sloped rail. The engine accepts a list that mixes boxes and numbers.
register_shape("sloped_rail", { { -0.5, -0.5, -0.5, 0.5, 0, 0.5 }, -0.5, 0, 0, 0.5, 0.5, 0.5 }, {})
-- VoxeLibre shoots a small drop out of this.
register_shape("opaque_slab", { -0.5, -0.5, -0.5, 0.5, 0, 0.5 }, { groups = { opaque = 1 } })
-- Mineclonia's bamboo shoot has a box of no size, and its flowering azalea is uprooted unless it stands on soil.
register_shape("shoot", { { 0, 0, 0, 0, 0, 0 } }, {})
core.register_node("hazards:azalea", { groups = { plant = 1 } })
core.register_abm({
	nodenames = { "hazards:azalea" },
	interval = 5,
	chance = 1,
	action = core.remove_node,
})
-- In both games, frosted ice melts from a timer, and its water then pushes drops.
core.register_node("hazards:frosted_ice", {
	on_construct = function(pos)
		core.get_node_timer(pos):start(600)
	end,
	on_timer = function(pos)
		core.set_node(pos, { name = "mapgen_water_source" })
	end,
})
-- Mineclonia's piston pushes the drop in front of it.
core.register_node("hazards:piston", { _mcl_redstone = {} })
core.register_node("hazards:attached", { groups = { attached_node = 1 } })
register_shape("ladder", { -0.5, -0.5, 0.4375, 0.5, 0.5, 0.5 }, { paramtype2 = "facedir", climbable = true })
register_shape("hollow_log", {
	{ -0.5, -0.5, -0.5, 0.5, 0.5, -0.375 },
	{ -0.5, -0.5, 0.375, 0.5, 0.5, 0.5 },
	{ -0.5, -0.5, -0.5, -0.375, 0.5, 0.5 },
	{ 0.375, -0.5, -0.5, 0.5, 0.5, 0.5 },
}, { paramtype2 = "facedir" })

local function drops_near(pos, radius)
	local found = {}
	for _, object in ipairs(core.get_objects_inside_radius(pos, radius)) do
		local entity = object:get_luaentity()
		found[#found + 1] = entity and entity.name == "__builtin:item" and object or nil
	end
	return ipairs(found)
end

-- VoxeLibre's hopper takes a drop that reaches into the node above it, and it forgets to compare z.
local function suck(pos)
	for _, drop in drops_near(pos, 2) do
		local off = drop:get_pos() - pos
		if
			math.abs(off.x) <= 0.5
			and off.y >= 0.3
			and off.y + drop:get_properties().collisionbox[2] < 1.5
		then
			drop:remove()
		end
	end
end

-- The hopper mod's has no group, and runs from an ABM. Mineclonia's has the group, and may run from a timer.
core.register_node("hazards:hopper", {})
core.register_abm({ nodenames = { "hazards:hopper" }, interval = 1, chance = 1, action = suck })
core.register_node("hazards:timed_hopper", {
	groups = { hopper = 1 },
	on_construct = function(pos)
		core.get_node_timer(pos):start(0.4)
	end,
	on_timer = function(pos)
		suck(pos)
		return true
	end,
})

-- In both games, a hopper minecart takes drops through the floor above its rail.
register_shape("rail", { -0.5, -0.5, -0.5, 0.5, -0.44, 0.5 }, { walkable = false, groups = { rail = 1 } })
core.register_entity(":mcl_minecarts:hopper_minecart", {
	initial_properties = {},
	on_step = function(cart)
		for _, drop in drops_near(vector.offset(cart.object:get_pos(), 0, 0.9, 0), 1.25) do
			drop:remove()
		end
	end,
})

register_shape("plate", { -0.44, -0.5, -0.44, 0.44, -0.44, 0.44 }, {
	walkable = false,
	groups = { pressure_plate = 1 },
	on_construct = function(pos)
		core.get_node_timer(pos):start(0.25)
	end,
	on_timer = function(pos)
		if #core.get_objects_inside_radius(pos, 0.7) == 0 then
			return true
		end
		core.remove_node(pos)
	end,
})

-- Logistica's vacuum chest works from a timer, and notes its radius once that has been changed.
local function vacuum(pos)
	local radius = math.max(core.get_meta(pos):get_int("pickup_radius"), 3) + 0.5
	for _, drop in drops_near(pos, 2 * radius) do
		local off = vector.apply(drop:get_pos() - pos, math.abs)
		if math.max(off.x, off.y, off.z) <= radius then
			drop:remove()
		end
	end
	return true
end

local function furnish(pos)
	core.get_meta(pos):get_inventory():set_size("main", 16)
	core.get_node_timer(pos):start(1)
end

core.register_node("hazards:vacuum_chest", { on_construct = furnish, on_timer = vacuum })
assert(loadfile(core.get_modpath("hazards") .. "/stores.lua"))(vacuum, furnish)
