-- Makes the chat commands known to the game. The core parses and answers them.

-- Without the core there is no table of commands, but players must still learn why.
local WHILE_OFF = { { "magnet", "", "", "" }, { "gmagnet", "", "", "" }, { "gather", "", "", "" } }

local commands = {}

local function helps_of(usages)
	local helps = {}
	for _, usage in ipairs(usages) do
		local command, verb, arguments, about = unpack(usage)
		helps[command] = helps[command] or { verbs = {} }
		if verb == "" then
			helps[command].arguments, helps[command].about = arguments, about
		else
			table.insert(helps[command].verbs, verb)
		end
	end
	return helps
end

---@param run fun(name: string, line: string)
---@param usages? string[][] the rows of `lootstone_list_commands`
function commands.register(run, usages)
	local helps = helps_of(usages or WHILE_OFF)
	for command, help in pairs(helps) do
		core.register_chatcommand(command, {
			params = table.concat({ help.arguments, unpack(help.verbs) }, " | "),
			description = help.about,
			func = function(name, words)
				run(name, "/" .. command .. " " .. words)
				return true
			end,
		})
	end
	-- The game matches commands in one letter case only.
	core.register_on_chatcommand(function(name, command, words)
		local meant = command:lower()
		if helps[meant] and meant ~= command and not core.registered_chatcommands[command] then
			commands.type(name, meant, words)
			return true
		end
	end)
end

-- Runs a command for a click or a key as the engine runs a typed one, so a server's own rules for it hold.
function commands.type(name, command, words)
	for _, handles in ipairs(core.registered_on_chat_messages) do
		if handles(name, "/" .. command .. " " .. words) then
			return
		end
	end
end

return commands
