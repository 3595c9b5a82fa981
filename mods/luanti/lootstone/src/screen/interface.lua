-- Connects the engine's events to what players see and press.
local use = ...
local chord, icons, inventories = use("screen/chord"), use("screen/icons"), use("screen/inventories")
local items, turns = use("drops/items"), use("players/turns")
local facts, ring_marks, screen = use("players/facts"), use("gather/ring_marks"), use("screen/screen")

local interface = {}

---@param guarded fun(work: function): function keeps a fault of `work` from stopping the server
function interface.connect(guarded)
	core.register_on_mods_loaded(function()
		guarded(inventories.join)(guarded)
		-- Other mods still change items in their own such callbacks. Nobody joins before the first step.
		core.after(0, guarded(items.describe))
	end)
	core.register_on_joinplayer(guarded(function(player)
		chord.watch(player)
		facts.introduce(player:get_player_name())
	end))
	core.register_on_leaveplayer(guarded(function(player)
		chord.forget(player)
		icons.forget(player)
		inventories.forget(player:get_player_name())
		screen.forget(player:get_player_name())
		turns.forget(player:get_player_name())
	end))
	core.register_on_player_receive_fields(guarded(screen.receive))
end

function interface.step()
	chord.step()
	icons.step()
	ring_marks.step()
	screen.step()
end

return interface
