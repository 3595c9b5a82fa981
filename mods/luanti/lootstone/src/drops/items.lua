-- Tells the core what players know the game's items by.
local use = ...
local abi = use("binding/abi")
local lib = abi.lib

local ENGLISH = "en"

-- The described items in a row, and by item its name in English.
local listed, english = {}, {}

local items = { ENGLISH = ENGLISH }

-- Takes out the engine's colour and translation escapes, and every other control character.
function items.plain(text)
	return (text:gsub("\27%([^)]*%)", ""):gsub("\27.?", ""):gsub("[%z\1-\31\127]", " "))
end

---@return string name the first line of what the inventory shows, or "" if it shows nothing
function items.shown_name(item, language)
	local definition = core.registered_items[item]
	local description = definition.short_description or definition.description
	if type(description) ~= "string" then
		return ""
	end
	return items.plain(core.get_translated_string(language, description):match("[^\n]*")):trim()
end

-- The core logs a fact that is past its limits. The item's other facts still hold.
local function tell(item, fact, value, language)
	return lib.lootstone_describe_item(abi.server, item, fact, value, language or "") >= 0
end

-- Call once no mod changes its items any more.
function items.describe()
	for item, definition in pairs(core.registered_items) do
		-- The item without a name is the bare hand.
		if item ~= "" then
			english[item], listed[#listed + 1] = items.shown_name(item, ENGLISH), item
			if not tell(item, lib.LOOTSTONE_ITEM_NAME, english[item], ENGLISH) then
				tell(item, lib.LOOTSTONE_ITEM_NAME, "", ENGLISH)
			end
			for group, rating in pairs(definition.groups or {}) do
				if type(group) == "string" and rating ~= 0 then
					tell(item, lib.LOOTSTONE_ITEM_GROUP, group)
				end
			end
		end
	end
	for alias, item in pairs(core.registered_aliases) do
		if english[item] then
			tell(item, lib.LOOTSTONE_ITEM_ALIAS, alias)
		end
	end
end

function items.count()
	return #listed
end

-- Names the items from the `first` to the `last` of those that `describe` found.
function items.describe_in(language, first, last)
	for index = first, math.min(last, #listed) do
		local item = listed[index]
		local name = core.registered_items[item] and items.shown_name(item, language)
		if name and name ~= english[item] then
			tell(item, lib.LOOTSTONE_ITEM_NAME, name, language)
		end
	end
end

return items
