-- Puts a tab or button for the screen into each inventory that Lootstone knows.
-- The server is not told when an inventory opens, so a page inside one would be out of date. Each opens the screen.
local use = ...
local commands, facts, tables = use("players/commands"), use("players/facts"), use("binding/tables")

-- Tooltips are the same for everyone, so they hold the name and no sentence.
local ID, TOOLTIP, IMAGE = "lootstone", "Lootstone", "lootstone_on.png"
-- What i3, VoxeLibre and Mineclonia call the button of a tab.
local FIELD = "tab_" .. ID
-- One more is an error.
local MOST_I3_TABS, MOST_MCL_TABS = 6, 7

-- By name. Some inventories are drawn anew on every pickup.
local titles = {}

local inventories = {}

local function open(player)
	commands.type(player:get_player_name(), "magnet", "menu")
end

-- An inventory may be drawn before Lootstone hears of the player's joining.
local function title_for(player)
	local name = player:get_player_name()
	if not titles[name] then
		facts.introduce(name)
		titles[name] = tables.screen(name)["screen.title"]
	end
	return titles[name]
end

local function nothing()
	return ""
end

local function add_to_sfinv(sfinv, guarded)
	local title = guarded(title_for)
	sfinv.register_page(ID .. ":magnet", {
		title = TOOLTIP,
		-- It is asked just before the title is read.
		is_in_nav = function(page, player)
			page.title = core.formspec_escape(title(player) or TOOLTIP)
			return true
		end,
		on_enter = guarded(function(_, player, context)
			context.page = sfinv.get_homepage_name(player)
			open(player)
		end),
		get = function(_, player, context)
			return sfinv.make_formspec(player, context, "", true)
		end,
	})
end

local function add_to_unified_inventory(unified_inventory, guarded)
	unified_inventory.register_button(
		ID,
		{ type = "image", image = IMAGE, tooltip = TOOLTIP, action = guarded(open) }
	)
end

-- It copies its tabs before it asks them about a player, so the title can't be in their language.
local function add_to_i3(i3)
	if #i3.tabs < MOST_I3_TABS then
		i3.new_tab(ID, { description = TOOLTIP, formspec = nothing })
	end
end

local function add_to_mcl_inventory(mcl_inventory)
	local tabs = mcl_inventory.registered_survival_inventory_tabs
	if tabs and #tabs < MOST_MCL_TABS then
		-- The tab shows an item. One of our own could stay behind in a world, so the game's wears our picture.
		local icon = ItemStack("mcl_core:iron_ingot")
		icon:get_meta():set_string("inventory_image", IMAGE)
		mcl_inventory.register_survival_inventory_tab({
			id = ID,
			description = TOOLTIP,
			item_icon = core.formspec_escape(icon:to_string()),
			build = nothing,
			handle = nothing,
		})
	end
end

-- Mineclonia's creative inventory has no tabs of other mods, but it has the player's settings.
local function add_to_mcl_player(mcl_player)
	if mcl_player.register_player_settings_button then
		mcl_player.register_player_settings_button({
			field = FIELD,
			icon = IMAGE,
			description = TOOLTIP,
			priority = 0,
		})
	end
end

local ADDERS = {
	sfinv = add_to_sfinv,
	unified_inventory = add_to_unified_inventory,
	i3 = add_to_i3,
	mcl_inventory = add_to_mcl_inventory,
	mcl_player = add_to_mcl_player,
}

---Call once every mod has loaded.
---@param guarded fun(work: function): function keeps a fault of `work` from stopping the server
function inventories.join(guarded)
	for mod, add in pairs(ADDERS) do
		if rawget(_G, mod) then
			guarded(add)(_G[mod], guarded)
		end
	end
	-- The last to be registered is asked first, so the inventory stays on the tab that it was on.
	core.register_on_player_receive_fields(guarded(function(player, form, fields)
		if fields[FIELD] and (form == "" or form == "mcl_player:settings_formspec") then
			open(player)
			return true
		end
	end))
end

function inventories.forget(name)
	titles[name] = nil
end

return inventories
