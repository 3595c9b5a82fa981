-- What the game does not know of a drop: who threw it, earned it or died with it, and the no-magnet mark.

---@class Owner
---@field name string
---@field at_ms number

---@class Mark
---@field throw? Owner
---@field death? Owner
---@field earn? Owner whose own act made it appear
---@field no_magnet? true
---@field made_ms? number when the drop appeared, until we know whether the game calls it a throw

local marks = {
	ROLES = { "throw", "death", "earn" },
	---@type table<table, Mark> by entity; a mark lasts as long as its drop
	of = setmetatable({}, { __mode = "k" }),
}

---@return Mark
function marks.edit(entity)
	marks.of[entity] = marks.of[entity] or {}
	return marks.of[entity]
end

-- Returns the drop's mark, if it has one.
---@return Mark?
function marks.current(entity)
	local mark = marks.of[entity]
	-- The engine saves a new drop once before the game has filled it in.
	if not mark or entity.itemstring == "" then
		return nil
	end
	-- A mod that kept the game's `item_drop` for itself throws without our seeing it.
	if mark.made_ms and type(entity.dropped_by) == "string" and entity.dropped_by ~= "" then
		mark.throw = { name = entity.dropped_by, at_ms = mark.made_ms }
	end
	mark.made_ms = nil
	marks.of[entity] = next(mark) and mark
	return marks.of[entity]
end

return marks
