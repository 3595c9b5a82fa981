-- Tells the core about players: what they are called, their language, what they hold, and what they mean by "hand".
local use = ...
local languages, abi, players = use("drops/languages"), use("binding/abi"), use("players/players")
local lib = abi.lib

local facts = {}

local function tell(name, fact, value)
	return lib.lootstone_describe_player(abi.server, players.number(name), fact, value) >= 0
end

---@return string code such as `de` or `pt_BR`, or "" if the client sent no such thing
function facts.language(name)
	local code = (core.get_player_information(name) or {}).lang_code or ""
	return code:match("^%l%l%l?$") or code:match("^%l%l%l?_%a%a%a?%a?$") or ""
end

function facts.introduce(name)
	local language = facts.language(name)
	tell(name, lib.LOOTSTONE_FACT_NAME, name)
	tell(name, lib.LOOTSTONE_FACT_LANGUAGE, language)
	languages.learn(language)
end

function facts.describe_hand(name)
	local player = core.get_player_by_name(name)
	if not (player and tell(name, lib.LOOTSTONE_FACT_HAND, player:get_wielded_item():get_name())) then
		tell(name, lib.LOOTSTONE_FACT_HAND, "")
	end
end

-- A mod may have a place for a drop in any of a player's lists. Wear is left out, since it frees no room.
function facts.describe_inventory(name)
	local player, sum = core.get_player_by_name(name), 0
	for list, stacks in pairs(player and player:get_inventory():get_lists() or {}) do
		local words = { list }
		for slot, stack in ipairs(stacks) do
			words[2 * slot], words[2 * slot + 1] = stack:get_name(), stack:get_count()
		end
		sum = sum + tonumber(core.sha1(table.concat(words, " ")):sub(1, 8), 16)
	end
	abi.check(lib.lootstone_give_inventory(abi.world, players.number(name), sum % 2 ^ 32))
end

return facts
