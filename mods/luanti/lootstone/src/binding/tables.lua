-- Reads the tables that the core makes.
local use = ...
local abi, players = use("binding/abi"), use("players/players")
local lib, check = abi.lib, abi.check

local function read(row_count, column_count)
	local rows = {}
	for row = 1, check(row_count) do
		rows[row] = {}
		for column = 1, column_count do
			rows[row][column] = abi.text(lib.lootstone_cell(abi.world, row - 1, column - 1))
		end
	end
	return rows
end

local tables = {}

---@return string[][] rows of a command, a verb, its arguments and what it is for
function tables.commands()
	return read(lib.lootstone_list_commands(abi.world), 4)
end

---@return table view a player's choices and labels by name. `ignore` and `only` are lists, and the rest is text.
function tables.screen(name)
	local view = { ignore = {}, only = {} }
	for _, row in ipairs(read(lib.lootstone_list_screen(abi.world, players.caller(name)), 2)) do
		local key, value = unpack(row)
		if type(view[key]) == "table" then
			table.insert(view[key], value)
		else
			view[key] = value
		end
	end
	return view
end

return tables
