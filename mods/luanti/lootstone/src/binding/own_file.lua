-- Reads one of the mod's own files.
local _, insecure, folder = ...

return function(path)
	local file = assert((insecure or _G).io.open(folder .. "/" .. path))
	local text = file:read("*a")
	file:close()
	return text
end
