-- Loads the core's library, and opens this world in it.
local _, insecure, folder = ...
local ffi = insecure.require("ffi")

local LIBRARIES = {
	["Windows x64"] = "windows-x64/lootstone_native.dll",
	["Linux x64"] = "linux-x64/liblootstone_native.so",
	["Linux arm64"] = "linux-arm64/liblootstone_native.so",
	["OSX arm64"] = "macos-arm64/liblootstone_native.dylib",
}

local platform = ffi.os .. " " .. ffi.arch
if not LIBRARIES[platform] then
	error("it has no native library for " .. platform, 0)
end

local function read(path)
	local file = assert(insecure.io.open(folder .. "/" .. path))
	local text = file:read("*a")
	file:close()
	return text
end

ffi.cdef(read("src/binding/declarations.h"))
local loaded, lib = insecure.pcall(ffi.load, folder .. "/native/" .. LIBRARIES[platform])
if not loaded then
	error("its native library did not load. Unpack the release's zip again (" .. lib .. ")", 0)
end
if lib.lootstone_abi_version() ~= lib.LOOTSTONE_ABI_VERSION then
	error("its native library is from another release. Unpack the release's zip again", 0)
end

local native = { ffi = ffi, lib = lib }

function native.open()
	local path, cause = core.get_worldpath(), ffi.new("uint8_t[256]")
	native.server =
		lib.lootstone_open_profile(read("profile.json"), path .. "/lootstone", cause, ffi.sizeof(cause))
	native.world = lib.lootstone_open_world(native.server, path:match("([^/\\]*)[/\\]*$"))
	if native.world == nil then
		error(("it could not open %s/lootstone (%s)"):format(path, ffi.string(cause)), 0)
	end
end

function native.close()
	lib.lootstone_close_world(native.world)
	if lib.lootstone_close(native.server) ~= 1 then
		core.log("error", "Lootstone could not save the players' latest choices.")
		-- A saving thread may still run. Without its finaliser, LuaJIT never unloads the library.
		insecure.debug.setmetatable(lib, { __index = insecure.debug.getmetatable(lib).__index })
	end
	native.server, native.world = nil, nil
end

function native.check(result)
	if result < 0 then
		error(ffi.string(lib.lootstone_error_text(result)), 2)
	end
	return result
end

-- Returns a function that gives an array of at least so many elements. Growing it forgets the contents.
function native.array(type)
	local array, size = nil, -1
	return function(count)
		if count > size then
			size = 2 * count + 1
			array = ffi.new(type .. "[?]", size)
		end
		return array
	end
end

return native
