-- The core as a native library. It throws if there is none that loads.
local use, insecure, folder = ...
local ffi = insecure.require("ffi")

local LIBRARIES = {
	["Windows x64"] = "windows-x64/lootstone_native.dll",
	["Linux x64"] = "linux-x64/liblootstone_native.so",
	["Linux arm64"] = "linux-arm64/liblootstone_native.so",
	["OSX arm64"] = "macos-arm64/liblootstone_native.dylib",
}

local platform = ffi.os .. " " .. ffi.arch
local library = LIBRARIES[platform] or error("there is none for " .. platform, 0)
ffi.cdef(use("binding/own_file")("src/binding/declarations.h"))
local lib = ffi.load(folder .. "/native/" .. library)
if lib.lootstone_abi_version() ~= lib.LOOTSTONE_ABI_VERSION then
	error("it is from another release", 0)
end

---@type Backend
local backend = { lib = lib, ffi = ffi, text = ffi.string }

local structs = {}

local function set(array, index, value)
	array[index] = value
end

function backend.struct(name, fields)
	if fields then
		ffi.cdef(("typedef struct { %s } %s;"):format(fields, name))
	end
	-- LuaJIT has room for only so many types.
	structs[name] = structs[name] or { new = ffi.typeof(name), array = ffi.typeof(name .. "[?]"), set = set }
	return structs[name]
end

backend.bytes = ffi.typeof("uint8_t[?]")

function backend.texts(list)
	return ffi.new("const char *[?]", #list + 1, list)
end

-- Without its finaliser, LuaJIT never unloads the library.
function backend.keep_loaded()
	insecure.debug.setmetatable(lib, { __index = insecure.debug.getmetatable(lib).__index })
end

return backend
