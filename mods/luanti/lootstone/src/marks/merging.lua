-- Keeps marks through merging, and keeps two drops apart while the core says so.
local use = ...
local crowding, drops, faults = use("map/crowding"), use("drops/drops"), use("faults")
local marks, abi, players = use("marks/marks"), use("binding/abi"), use("players/players")
local lib, check = abi.lib, abi.check

local RETRY_S = 1
local MARK_BITS = {
	throw = lib.LOOTSTONE_MARK_THROW,
	death = lib.LOOTSTONE_MARK_DEATH,
	earn = lib.LOOTSTONE_MARK_EARN,
	no_magnet = lib.LOOTSTONE_MARK_NO_MAGNET,
}

local our_row, their_row = abi.new("LootstoneDrop"), abi.new("LootstoneDrop")
local will_retry = setmetatable({}, { __mode = "k" })

-- The engine's drop merges only as it comes to rest, so have it come to rest again.
local function retry_later(entity)
	if entity.moving_state == false and not will_retry[entity] then
		will_retry[entity] = true
		core.after(RETRY_S, function()
			will_retry[entity], entity.moving_state = nil, true
		end)
	end
end

local function may_merge(state)
	return check(lib.lootstone_may_merge(abi.server, our_row, their_row, state)) == 1
end

local function keep_apart(entity, other)
	local ours, theirs = marks.current(entity), marks.current(other)
	if not (ours or theirs) or entity.itemstring:match("%S*") ~= other.itemstring:match("%S*") then
		return false
	end
	drops.write_mark(our_row, ours, 0)
	drops.write_mark(their_row, theirs, 0)
	local state = #players.magnets == 0 and lib.LOOTSTONE_MERGE_IDLE or 0
	if
		may_merge(state)
		or crowding.is_near_cap(entity.object:get_pos())
			and may_merge(state + lib.LOOTSTONE_MERGE_CROWDED)
	then
		return false
	end
	retry_later(entity)
	return true
end

local function inherit(entity, theirs)
	local ours = marks.edit(entity)
	drops.write_mark(our_row, ours, 0)
	drops.write_mark(their_row, theirs, 0)
	local inherited = check(lib.lootstone_inherited_marks(our_row, their_row))
	for field, mark_bit in pairs(MARK_BITS) do
		if bit.band(inherited, mark_bit) ~= 0 then
			ours[field] = theirs[field]
		end
	end
	drops.note_change(entity)
end

-- The absorbed drop is the last argument of each game's merging method.
local function wrap(merge)
	return function(entity, ...)
		local other = select(select("#", ...), ...)
		if entity == other or not (marks.of[entity] or marks.of[other]) then
			return merge(entity, ...)
		elseif faults.contain(keep_apart, entity, other) then
			return false
		end
		local merged = merge(entity, ...)
		if merged and marks.of[other] then
			faults.contain(inherit, entity, marks.of[other])
		end
		return merged
	end
end

return function(definition)
	for _, method in ipairs({ "try_merge_with", "merge_with" }) do
		definition[method] = definition[method] and wrap(definition[method])
	end
end
