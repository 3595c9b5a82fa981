-- The one way to the core: its C ABI, from the native library if that may be loaded, and otherwise translated into Lua.
local use, insecure = ...

---@class Struct
---@field new fun(): table with every field 0
---@field array fun(count: integer): table of such structs, from index 0
---@field set fun(array: table, index: integer, value: table) copies a struct into an array

---@class Backend
---@field lib table the functions and constants of `declarations.h`
---@field struct fun(name: string, fields: string?): Struct one of the ABI's, or a new one with these fields in C
---@field bytes fun(count: integer): table zeros, from index 0
---@field texts fun(list: string[]): table an array of them, which does not keep them alive
---@field text fun(text: any): string what a `const char *` of the core's holds
---@field ffi table? only with the native library
---@field keep_loaded fun()? likewise

local function choose()
	if insecure then
		local loaded, library = insecure.pcall(use, "binding/library")
		if loaded then
			return library
		end
		core.log("action", "[lootstone] The Lua core runs, since no native library loaded: " .. library)
	end
	return use("binding/translated")
end

local abi = choose()
local lib = abi.lib

function abi.open()
	local path, profile = core.get_worldpath(), use("binding/own_file")("profile.json")
	abi.server = lib.lootstone_open_profile(profile, path .. "/lootstone", nil, 0)
	abi.world = lib.lootstone_open_world(abi.server, path:match("([^/\\]*)[/\\]*$"))
	if abi.world == nil then
		error("its files are damaged or from two releases. Install it again", 0)
	end
end

function abi.close()
	lib.lootstone_close_world(abi.world)
	if lib.lootstone_close(abi.server) ~= 1 then
		core.log("error", "Lootstone could not save the players' latest choices.")
		-- A saving thread may still run.
		if abi.keep_loaded then
			abi.keep_loaded()
		end
	end
	abi.server, abi.world = nil, nil
end

function abi.check(result)
	if result < 0 then
		error(abi.text(lib.lootstone_error_text(result)), 2)
	end
	return result
end

function abi.new(name)
	return abi.struct(name).new()
end

function abi.point(x, y, z)
	local point = abi.new("LootstonePoint")
	point.x, point.y, point.z = x, y, z
	return point
end

-- Returns a function that gives an array of at least so many elements. Growing it forgets the contents.
function abi.array(name)
	local make, array, size = abi.struct(name).array, nil, -1
	return function(count)
		if count > size then
			size = 2 * count + 1
			array = make(size)
		end
		return array
	end
end

return abi
