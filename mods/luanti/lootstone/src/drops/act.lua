-- Carries out one pull or move, in the order of steps that the core gives.
local use = ...
local drops, faults, abi = use("drops/drops"), use("faults"), use("binding/abi")
local lib, check = abi.lib, abi.check

---@alias Order { drop: integer, player: integer, checks: integer } an attempt or a task

---@class Steps
---@field confirm fun(world: any, now: table?): integer asks the core for its verdict
---@field check fun(order: Order, entity: table): integer? may run other mods' code, and returns a refusal
---@field act fun(order: Order, entity: table): integer returns the outcome
---@field report fun(outcome: integer)

---@param steps Steps
---@param order Order
return function(steps, order)
	local outcome, fault
	repeat
		local now, entity = drops.reread(order.drop)
		local verdict = check(steps.confirm(abi.world, now))
		if verdict == lib.LOOTSTONE_VERDICT_LEAVE then
			return
		end
		local step = verdict == lib.LOOTSTONE_VERDICT_CHECK and steps.check or steps.act
		outcome, fault = faults.contain(step, order, entity)
	until outcome or fault
	steps.report(outcome or lib.LOOTSTONE_OUTCOME_FAILED)
end
