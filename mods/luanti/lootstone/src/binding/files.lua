-- Files for the translated core, by the means of the sandbox. Each function returns a status, and an answer or a cause.

local DONE, ABSENT, TOO_BIG, FAILED = 0, 1, 2, 3

local files = { FAILED = FAILED }

-- The core knows paths only as UTF-8, which the world's need not be. So only the part from its own folder on counts.
function files.path(of_core)
	return core.get_worldpath() .. (of_core .. "/"):match(".*(/lootstone/.*)"):sub(1, -2)
end

local function open(path)
	local file, cause = io.open(path, "rb")
	return file, cause and cause:sub(#path + 3)
end

-- The sandbox gives no error number, and the words depend on the system and its language.
local _, NO_SUCH_FILE = open(core.get_worldpath() .. "/lootstone.nothing")

local function folder_of(path)
	return path:match("^(.*)[/\\]")
end

-- Opening follows a link, and renaming does not.
local function leads_nowhere(path)
	if #path <= #core.get_worldpath() then
		return false
	end
	local file, cause = open(path)
	if file then
		file:close()
	end
	return cause == NO_SUCH_FILE and (os.rename(path, path) or leads_nowhere(folder_of(path)))
end

local function read_whole(file, most_bytes)
	local _, cause = file:read(0)
	if cause then
		return FAILED, cause
	elseif assert(file:seek("end")) > most_bytes then
		return TOO_BIG
	end
	assert(file:seek("set"))
	return DONE, assert(file:read("*a"))
end

function files.read(path, most_bytes)
	local file, cause = open(path)
	if file then
		local status, answer = read_whole(file, most_bytes)
		file:close()
		return status, answer
	elseif leads_nowhere(path) then
		return FAILED, "a link leads nowhere"
	end
	return cause == NO_SUCH_FILE and ABSENT or FAILED, cause
end

-- Each name ends in a slash.
function files.list(folder)
	local names = core.get_dir_list(folder, false)
	table.insert(names, "")
	return DONE, table.concat(names, "/")
end

-- The engine writes a draft, and renames it.
function files.replace(path, bytes)
	core.mkdir(folder_of(path))
	if core.safe_file_write(path, bytes) then
		return DONE
	end
	return FAILED, "the game could not write it"
end

function files.rename(from, to)
	local is_done, cause = os.rename(from, files.path(to))
	return is_done and DONE or FAILED, cause
end

return files
