-- Dropped items as the core sees them.
local use = ...
local clock, marks, abi = use("clock"), use("marks/marks"), use("binding/abi")
local players = use("players/players")
local faults, games, lib = use("faults"), use("magnet/games"), abi.lib

local LONGEST_AGE_MS = 2 ^ 31
-- Reading a drop costs more than finding it, so one that lies still is read only this often.
local STILL_FOR_MS = 3000

-- A drop as it was last read. Its marks' ages are as of `aged_ms`. `pass` is the magnets' last pass that read it.
local Snapshot = abi.struct(
	"LootstoneSnapshot",
	"LootstoneDrop row; double read_ms; double aged_ms; double trusted_until_ms; double pass;"
)
local Drop = abi.struct("LootstoneDrop")
-- By object: its snapshot, or false for what is no drop.
local snapshots = setmetatable({}, { __mode = "k" })
-- By object: { itemstring, stack, x, y, z, mark, is_plain }. A plain drop has no flag.
local records = setmetatable({}, { __mode = "k" })
-- By object: when it was last known to change. A copy of a snapshot that is no newer is out of date.
local changed_ms = setmetatable({}, { __mode = "k" })
local objects_by_id = setmetatable({}, { __mode = "v" })
-- By object. Asking the engine costs far more.
local entities = setmetatable({}, { __mode = "kv" })
-- By itemstring: { kind, data, count, limit, value, sample, is_nameless }. A heap is mostly made of a few.
local stacks = setmetatable({}, { __mode = "v" })
local kinds, last_id = {}, 0

-- The engine compares in single precision, so a search is wider by `MARGIN` and leaves the edge to the core.
local drops = { snapshots = snapshots, changed_ms = changed_ms, Snapshot = Snapshot, MARGIN = 0.02 }

-- A removed drop's entity can still hold its stack, and would pay it out again.
local function position(entity)
	return entity and (entity.itemstring or "") ~= "" and not entity._removed and entity.object:get_pos()
end

local function owner(role)
	if not role then
		return lib.LOOTSTONE_NOBODY, 0
	end
	return players.number(role.name), math.max(0, math.min(clock.now_ms - role.at_ms, LONGEST_AGE_MS))
end

local NO_MARK = {}

-- Fills in a row's owners and flags: the game's `flags`, and those of the mark.
function drops.write_mark(row, mark, flags)
	mark = mark or NO_MARK
	row.flags = flags + (mark.no_magnet and lib.LOOTSTONE_DROP_NO_MAGNET or 0)
	row.thrower, row.thrown_ms_ago = owner(mark.throw)
	row.dead_owner, row.died_ms_ago = owner(mark.death)
	row.earner, row.earned_ms_ago = owner(mark.earn)
end

local function read_stack(itemstring)
	local stack = ItemStack(itemstring)
	local name = stack:get_name()
	kinds[name] = kinds[name] or lib.lootstone_kind(abi.server, name)
	-- Wear and metadata follow the count. What never stacks needs an empty slot, whatever they are.
	local data = stack:get_stack_max() > 1 and itemstring:match("^%S+ %d+ (.+)")
	-- A name past a limit, which the core logs, could not be matched with players' filters.
	return {
		kind = math.max(kinds[name], 0),
		data = data and math.max(tonumber(core.sha1(data):sub(1, 8), 16), 1) or 0,
		count = stack:get_count(),
		limit = games.drops_merge and stack:get_stack_max() or 0,
		-- Mineclonia ranks its items with this group. Most games have no notion of worth.
		value = tonumber(core.get_item_group(name, "rarity")) or 0,
		sample = stack:peek_item(),
		is_nameless = kinds[name] < 0,
	}
end

local function first_snapshot(object)
	local snapshot = Snapshot.new()
	last_id = last_id + 1
	snapshot.row.id, records[object], objects_by_id[last_id] = last_id, {}, object
	return snapshot
end

-- Returns the row's flags.
local function write_row(row, record, itemstring, pos, mark, flags)
	if record.itemstring ~= itemstring then
		record.stack = stacks[itemstring] or read_stack(itemstring)
		record.itemstring, stacks[itemstring] = itemstring, record.stack
		row.kind, row.data, row.count = record.stack.kind, record.stack.data, record.stack.count
		row.stack_limit, row.value = record.stack.limit, record.stack.value
	end
	local place = row.pos
	place.x, place.y, place.z = pos.x, pos.y, pos.z
	record.x, record.y, record.z = pos.x, pos.y, pos.z
	if record.stack.is_nameless then
		flags = bit.bor(flags, lib.LOOTSTONE_DROP_NOT_COLLECTABLE)
	end
	drops.write_mark(row, mark, flags)
	record.mark, record.is_plain = mark, row.flags == 0
	return row.flags
end

-- Returns the object's snapshot as it is now, or nil if it is no drop or is gone.
function drops.read(object)
	local entity = entities[object] or object:get_luaentity()
	if snapshots[object] == nil then
		entities[object] = entity
		snapshots[object] = entity ~= nil and entity.name == "__builtin:item" and first_snapshot(object)
	end
	local snapshot, record = snapshots[object], records[object]
	if not snapshot then
		return nil
	end
	local pos, now_ms = position(entity), clock.now_ms
	if not pos then
		snapshot.trusted_until_ms = 0
		return nil
	end
	local itemstring, mark, flags = entity.itemstring, marks.current(entity), games.current.flags(entity)
	local is_still = record.itemstring == itemstring
		and pos.x == record.x
		and pos.y == record.y
		and pos.z == record.z
	local has_flags = flags ~= 0 or mark and mark.no_magnet
	-- Outside compiled code, each field of a C struct costs as much as a call to the engine.
	if has_flags or not (is_still and record.is_plain and record.mark == mark) then
		snapshot.trusted_until_ms, snapshot.aged_ms = 0, now_ms
		flags = write_row(snapshot.row, record, itemstring, pos, mark, flags)
	end
	snapshot.read_ms = now_ms
	-- A flag may be lifted at any moment.
	if is_still and flags == 0 then
		snapshot.trusted_until_ms = now_ms + STILL_FOR_MS
	end
	return snapshot
end

-- Copies a snapshot into an array for the core. Its owners' marks have aged since it was taken.
function drops.copy(snapshot, array, index)
	Drop.set(array, index, snapshot.row)
	local row = array[index]
	local since_ms = clock.now_ms - snapshot.aged_ms
	row.thrown_ms_ago, row.died_ms_ago = row.thrown_ms_ago + since_ms, row.died_ms_ago + since_ms
	row.earned_ms_ago = row.earned_ms_ago + since_ms
end

local low, high = {}, {}

function drops.objects_in(area)
	local from, to, margin = area.low, area.high, drops.MARGIN
	low.x, low.y, low.z = from.x - margin, from.y - margin, from.z - margin
	high.x, high.y, high.z = to.x + margin, to.y + margin, to.z + margin
	return core.get_objects_in_area(low, high)
end

local function distrust(object)
	if snapshots[object] then
		snapshots[object].trusted_until_ms, changed_ms[object] = 0, clock.now_ms
	end
end

-- Has the next pass read the drop again.
function drops.note_change(entity)
	distrust(entity.object)
end

function drops.exists(entity)
	return position(entity) and true or false
end

-- Returns the entity with this id, and one item of the stack that the core was last told of.
function drops.sample(id)
	local object = objects_by_id[tonumber(id)]
	if object then
		return entities[object], records[object].stack.sample
	end
end

local reread_rows = Drop.array(1)

-- Returns the row of the drop with this id as it is now, and its entity, or nil if the drop is gone.
function drops.reread(id)
	local object = objects_by_id[tonumber(id)]
	local snapshot = object and faults.contain(drops.read, object)
	if snapshot then
		-- A pull or a move is about to change it.
		distrust(object)
		drops.copy(snapshot, reread_rows, 0)
		return reread_rows[0], object:get_luaentity()
	end
end

-- Returns the entity with this id, if the drop is still there. It is about to change.
function drops.claim(id)
	local object = objects_by_id[tonumber(id)]
	local entity = object and object:get_luaentity()
	if drops.exists(entity) then
		drops.note_change(entity)
		return entity
	end
end

return drops
