-- The engine hands this out only here, at the top level. It must never reach another mod.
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

-- Of two lines that set it, the later wins, so the value may not be the one that the owner typed.
local function distrust()
	local trusted = core.settings:get("secure.trusted_mods") or ""
	local read = 'Luanti read that setting as "' .. trusted:gsub("%c", " ") .. '"'
	if core.settings:get("\239\187\191secure.trusted_mods") then
		return "a byte order mark hides secure.trusted_mods in the configuration file's first line."
			.. " Start the file with an empty line. "
			.. read
	end
	return "add lootstone to secure.trusted_mods, then restart. It is in the configuration file, and in the"
		.. " settings menu under Advanced > Developer Options > Mod Security > Trusted mods. "
		.. read
end

local function start()
	if not insecure then
		error(distrust(), 0)
	end
	if not rawget(_G, "jit") then
		error("it needs a build of Luanti with LuaJIT, as the official ones are", 0)
	end
	use("server")
end

lootstone = use("api")

local started, cause = pcall(start)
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
