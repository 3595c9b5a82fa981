-- The small picture in a corner that says what a player's magnet is doing.
local use = ...
local clock, abi, players = use("clock"), use("binding/abi"), use("players/players")
local lib, check = abi.lib, abi.check

local EVERY_MS = 300
local IMAGES = {
	[lib.LOOTSTONE_SIGN_ON] = "lootstone_on.png",
	[lib.LOOTSTONE_SIGN_PAUSED] = "lootstone_paused.png",
	[lib.LOOTSTONE_SIGN_FULL] = "lootstone_full.png",
}
local TYPE_KEY = core.features.hud_def_type_field and "type" or "hud_elem_type"

-- By player: { id, element, image }.
local shown, due_ms = {}, 0

local icons = {}

local function add(player, image)
	return player:hud_add({
		[TYPE_KEY] = "image",
		name = "lootstone",
		text = image,
		position = { x = 1, y = 1 },
		offset = { x = -28, y = -28 },
		scale = { x = 2, y = 2 },
	})
end

local function update(player, id)
	local image, icon = IMAGES[check(lib.lootstone_sign(abi.world, id))], shown[player]
	if image and not icon then
		local element = add(player, image)
		shown[player] = element and { id = id, element = element, image = image }
	elseif icon and not image then
		shown[player] = nil
		player:hud_remove(icon.element)
	elseif icon and icon.image ~= image then
		icon.image = image
		player:hud_change(icon.element, "text", image)
	end
end

function icons.step()
	if clock.now_ms < due_ms then
		return
	end
	due_ms = clock.now_ms + EVERY_MS
	for player, icon in pairs(shown) do
		update(player, icon.id)
	end
	for _, magnet in ipairs(players.magnets) do
		if not shown[magnet.object] then
			update(magnet.object, magnet.id)
		end
	end
end

function icons.forget(player)
	shown[player] = nil
end

return icons
