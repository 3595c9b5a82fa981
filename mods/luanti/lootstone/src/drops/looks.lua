-- What a drop's or a player's looks say: that another mod has a use for the drop, or that the player only watches.
local UNCLICKABLE, BOXLESS, UNSEEN = 1, 2, 4

local function is_empty(box)
	return box[1] == box[4] and box[2] == box[5] and box[3] == box[6]
end

local function oddities(object)
	local look = object:get_properties()
	local size = look.visual_size
	return (look.pointable ~= true and UNCLICKABLE or 0)
		+ ((is_empty(look.selectionbox) or is_empty(look.collisionbox)) and BOXLESS or 0)
		+ ((not look.is_visible or size.x == 0 or size.y == 0) and UNSEEN or 0)
end

local of_fresh_drops

-- Games and mods shape drops in many places, so only a real one shows the result. It is of air, and gone at once.
local function oddities_of_a_fresh_drop(pos)
	local object = core.add_item(pos, "air")
	local entity = object and object:get_luaentity()
	if entity then
		local found = oddities(object)
		entity.itemstring = ""
		object:remove()
		return found
	end
end

local looks = {}

-- Whether the drop looks to this player as a fresh one does. A mod may be carrying it, or have paid it out already.
function looks.is_ordinary_drop(object, name)
	local observers = object.get_observers and object:get_observers()
	if object:get_attach() or observers and not observers[name] then
		return false
	end
	local found = oddities(object)
	if found ~= 0 and not of_fresh_drops then
		of_fresh_drops = oddities_of_a_fresh_drop(object:get_pos())
	end
	return bit.band(found, bit.bnot(of_fresh_drops or 0)) == 0
end

local function only_follows(player)
	local parent = player:get_attach()
	return parent ~= nil and parent:is_player()
		or player:get_inventory():get_stack("hand", 1):get_definition().range == 0
end

-- A spectator is two of these: unseen, unclickable, and without reach or tied to another player. A potion, a seat or a
-- game's rules make only one.
function looks.is_spectator(player)
	local found = bit.band(oddities(player), UNCLICKABLE + UNSEEN)
	return found == UNCLICKABLE + UNSEEN or found ~= 0 and only_follows(player)
end

return looks
