-- Hands the core the engine's settings, after bringing them up to date with the configuration file.
local use = ...
local abi = use("binding/abi")
local lib = abi.lib
-- The sandbox keeps that file from the translated core.
local config_path = abi.ffi and use("settings/config_path")

-- The engine leaves this on the name in the file's first line.
local BYTE_ORDER_MARK = "\239\187\191"

local function in_engine()
	local settings = {}
	for _, name in ipairs(core.settings:get_names()) do
		local plain = name:gsub("^" .. BYTE_ORDER_MARK, "")
		if plain:lower():find("^lootstone[._]") then
			settings[plain] = core.settings:get(plain) or core.settings:get(name) or ""
		end
	end
	return settings
end

-- Returns nil if the file can't be read, or has gone missing.
local function in_file()
	local count, settings = lib.lootstone_list_settings_file(abi.world, config_path), {}
	for row = 0, count - 1 do
		local name = abi.text(lib.lootstone_cell(abi.world, row, 0))
		settings[name] = abi.text(lib.lootstone_cell(abi.world, row, 1))
	end
	return count >= 0 and settings or nil
end

-- Only what changed in the file is taken over, so that `/set` works too. It goes into the engine's own
-- settings, which a single-player game writes back to the file when it ends.
local function take_over_changes(before, now)
	for name in pairs(before) do
		if now[name] ~= before[name] then
			core.settings:remove(name)
			core.settings:remove(BYTE_ORDER_MARK .. name)
		end
	end
	for name, value in pairs(now) do
		if value ~= before[name] then
			pcall(core.settings.set, core.settings, name, value)
		end
	end
end

-- The engine's reading of the file's settings. It skips a line that lacks its `=`.
local function as_first_read(names)
	local known, settings = in_engine(), {}
	for name in pairs(names) do
		settings[name] = known[name]
	end
	return settings
end

local function give(settings)
	local names, values = {}, {}
	for name, value in pairs(settings) do
		names[#names + 1], values[#values + 1] = name, value
	end
	local result = lib.lootstone_give_settings(abi.world, abi.texts(names), abi.texts(values), #names)
	-- The C arrays point into these strings, and would not keep them alive.
	return result, names, values
end

local last_read

return function()
	if not config_path then
		return give(in_engine())
	end
	local now = in_file()
	if not now then
		last_read = last_read or in_engine()
		-- The core meets the same trouble, and tells the owner of it.
		return lib.lootstone_give_settings_file(abi.world, config_path)
	end
	take_over_changes(last_read or as_first_read(now), now)
	last_read = now
	local settings = in_engine()
	-- The core must also judge a line that the engine refuses to hold.
	for name, value in pairs(now) do
		settings[name] = settings[name] or value
	end
	return give(settings)
end
