-- Where the server's configuration file is. The engine reads it only once, and tells no mod its path.
local use, insecure = ...
local ffi = use("binding/abi").ffi

-- Each returns the server's arguments, with a line break after every one.
local ARGUMENTS = {
	Linux = function()
		local file = insecure.io.open("/proc/self/cmdline", "rb")
		if not file then
			return ""
		end
		local text = file:read("*a") or ""
		file:close()
		return text:gsub("%z", "\n")
	end,
	OSX = function()
		ffi.cdef("int *_NSGetArgc(void); char ***_NSGetArgv(void);")
		local text = ""
		for index = 0, ffi.C._NSGetArgc()[0] - 1 do
			text = text .. ffi.string(ffi.C._NSGetArgv()[0][index]) .. "\n"
		end
		return text
	end,
	Windows = function()
		ffi.cdef("const char *GetCommandLineA(void);")
		return (ffi.string(ffi.C.GetCommandLineA()) .. ' ""'):gsub('([^"]*)"([^"]*)"', function(bare, quoted)
			return bare:gsub("%s+", "\n") .. quoted
		end)
	end,
}

-- The last --config wins. Debian's launcher passes one of its own first.
return ARGUMENTS[ffi.os]():match(".*\n%-%-config\n([^\n]*)") or core.get_user_path() .. "/minetest.conf"
