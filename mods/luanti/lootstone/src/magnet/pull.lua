-- Tries one pickup that the core asks for, in a magnet's pass or in a sweep.
local use = ...
local act, checks, drops, faults = use("drops/act"), use("drops/checks"), use("drops/drops"), use("faults")
local abi, pickup, players = use("binding/abi"), use("magnet/pickup"), use("players/players")
local lib, check = abi.lib, abi.check

-- The player's rights turned out to have changed. The next pass sees them as they are.
local WITHDRAWN = -1

local name, player, taken

---@type Steps
local steps = { confirm = lib.lootstone_confirm_attempt }

function steps.check(order, entity)
	return checks.refusal(order.checks, entity, name, player)
end

function steps.act(_, entity)
	local outcome
	outcome, taken = pickup.take(entity, player)
	return outcome
end

function steps.report(outcome)
	if outcome == lib.LOOTSTONE_OUTCOME_PARTLY then
		check(lib.lootstone_report_part(abi.world, taken))
	elseif outcome ~= WITHDRAWN then
		check(lib.lootstone_report_attempt(abi.world, outcome))
	end
end

-- What stands in the way on the player's side.
local function hindrance(order)
	-- An earlier pickup's callback may have killed or kicked them.
	if not player or player:get_hp() <= 0 then
		return lib.LOOTSTONE_OUTCOME_REFUSED
	elseif pickup.is_futile(player, drops.sample(order.drop)) then
		return lib.LOOTSTONE_OUTCOME_NO_ROOM
	end
	return players.have_rights_changed(name) and WITHDRAWN
end

---@param order Order
return function(order)
	name = players.name(order.player)
	player = core.get_player_by_name(name)
	local outcome, fault = faults.contain(hindrance, order)
	if outcome or fault then
		-- The drop is untouched. FAILED would keep it from everyone else too.
		return steps.report(outcome or lib.LOOTSTONE_OUTCOME_REFUSED)
	end
	act(steps, order)
end
