-- The engine hands this out only here, at the top level, and only to a trusted mod. It must never reach another mod.
local insecure = core.request_insecure_environment()
local lua = insecure or _G
-- An earlier mod could replace `core.get_modpath`, and so have its own files loaded as ours.
local folder = lua.string.match(lua.debug.getinfo(1, "S").source, "^@(.*)[/\\]")

-- Each file under src/ is called once, with this loader, the insecure environment and the mod's folder.
local modules = {}
local function use(name)
	if modules[name] == nil then
		modules[name] = lua.assert(lua.loadfile(folder .. "/src/" .. name .. ".lua"))(use, insecure, folder)
			or false
	end
	return modules[name]
end

lootstone = use("api")

local started, cause = lua.pcall(use, "server")
if not started then
	local notice = "Lootstone is off: " .. tostring(cause) .. "."
	core.log("error", notice)
	core.register_on_joinplayer(function(player)
		if core.is_singleplayer() or core.check_player_privs(player, "server") then
			core.chat_send_player(player:get_player_name(), notice)
		end
	end)
	use("players/commands").register(function(name)
		core.chat_send_player(name, notice)
	end)
end
