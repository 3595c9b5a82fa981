-- Finds the nodes that take drops from the space round them, and what they reach.
local use = ...
local clock, faults, list_kinds = use("clock"), use("faults"), use("map/machine_kinds")

---@alias Reach { low: vector, high: vector } a box of nodes

local BLOCK = core.MAP_BLOCKSIZE
-- How far a kind's own reach goes, and the widest radius that pipeworks or Logistica can be set to.
local NEAR, WIDEST_RADIUS = 3, 10

-- What to search for: the `names` whose kind has a reach, and whether any kind has a radius.
local any, known = { names = {} }, { names = {} }
local kinds, contents = {}, {}

local function learn()
	kinds = list_kinds()
	for name, kind in pairs(kinds) do
		contents[core.get_content_id(name)] = kind.reach and true
		for _, search in ipairs({ any, kind.is_known and known or nil }) do
			search.names[#search.names + 1] = kind.reach and name
			search.has_radius = search.has_radius or kind.radius
		end
	end
end

-- By the first step, other mods have finished changing definitions.
core.after(0, faults.contain, learn)

-- An adjustable machine notes its radius in its metadata.
local function radius_at(pos, kind)
	local meta = core.get_meta(pos):to_table()
	local radius = next(meta.inventory) and kind.radius or 0
	for field, value in pairs(radius == kind.radius and meta.fields or {}) do
		if field == "dist" or field:find("radius") or field:find("range") then
			local noted = tonumber(value) or 0
			radius = noted > radius and math.ceil(math.min(noted, WIDEST_RADIUS)) or radius
		end
	end
	return radius
end

local machines = {}

-- Whether this kind of node has a reach, whatever it stores.
function machines.is_one(content)
	return contents[content]
end

---@param pos vector of a node for which `is_one` holds
---@return Reach
function machines.reach_of(pos)
	local reach = (kinds[core.get_node(pos).name] or {}).reach
		or { low = vector.zero(), high = vector.zero() }
	return { low = pos + reach.low, high = pos + reach.high }
end

-- The machines that only their metadata gives away, in the map block with this lowest node.
---@param only_known boolean? leaves out those that may well take nothing
---@return Reach[]
function machines.stores_in(corner, only_known)
	local reaches = {}
	if not (any.has_radius and core.compare_block_status(corner, "loaded")) then
		return reaches
	end
	for _, pos in ipairs(core.find_nodes_with_meta(corner, vector.add(corner, BLOCK - 1))) do
		local kind = kinds[core.get_node(pos).name]
		local counts = kind and kind.radius and (kind.is_known or not only_known)
		local radius = counts and radius_at(pos, kind) or 0
		if radius > 0 then
			-- A drop on a slab lies lower than the air above the slab.
			local high = vector.offset(pos, radius, radius + 1, radius)
			table.insert(reaches, { low = vector.subtract(pos, radius), high = high })
		end
	end
	return reaches
end

local function overlaps(reach, low, high)
	local from, to = reach.low, reach.high
	return from.x <= high.x
		and low.x <= to.x
		and from.y <= high.y
		and low.y <= to.y
		and from.z <= high.z
		and low.z <= to.z
end

-- A step's pulls and moves are close together, so each map block is searched once a step.
local function a_store_reaches(search, low, high)
	if search.step ~= clock.step then
		search.stores, search.step = {}, clock.step
	end
	local stores = search.stores
	local first = vector.floor(vector.subtract(low, WIDEST_RADIUS + 1) / BLOCK) * BLOCK
	for z = first.z, high.z + WIDEST_RADIUS, BLOCK do
		for y = first.y, high.y + WIDEST_RADIUS, BLOCK do
			for x = first.x, high.x + WIDEST_RADIUS, BLOCK do
				local corner = vector.new(x, y, z)
				local block = core.hash_node_position(corner)
				stores[block] = stores[block] or machines.stores_in(corner, search == known)
				for _, reach in ipairs(stores[block]) do
					if overlaps(reach, low, high) then
						return true
					end
				end
			end
		end
	end
	return false
end

local function reaches(search, low, high)
	if search.names[1] then
		local near = core.find_nodes_in_area(vector.subtract(low, NEAR), vector.add(high, NEAR), search.names)
		for _, pos in ipairs(near) do
			if overlaps(machines.reach_of(pos), low, high) then
				return true
			end
		end
	end
	return search.has_radius ~= nil and a_store_reaches(search, low, high)
end

-- Whether any machine may take drops from this small box.
function machines.reach_into(low, high)
	return reaches(any, low, high)
end

-- Whether a drop at `pos` lies in the reach of a node that is known to take drops.
function machines.has_first_pick(pos)
	if not (known.names[1] or known.has_radius) then
		return false
	end
	local node = vector.round(pos)
	return reaches(known, node, node)
end

return machines
