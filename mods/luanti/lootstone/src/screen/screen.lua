-- Shows the screen, and turns each click on it into the command that the player could have typed.
local use = ...
local candidates, commands = use("screen/candidates"), use("players/commands")
local faults, formspec, turns = use("faults"), use("screen/formspec"), use("players/turns")
local facts, search, tables = use("players/facts"), use("screen/search"), use("binding/tables")

local FORM = "lootstone:screen"
local DRAWINGS_PER_STEP = 2
-- A click sends the search box and one more field, whose name is far shorter.
local MOST_FIELDS, LONGEST_FIELD = 16, 1024

-- By field, then by the value that the client sends: what follows /magnet.
local CHECKBOXES = {
	magnet = { ["true"] = "on", ["false"] = "off" },
	held = { ["true"] = "mode held", ["false"] = "mode all" },
	sneak = { ["true"] = "sneak on", ["false"] = "sneak off" },
	icon = { ["true"] = "icon on", ["false"] = "icon off" },
	chord = { ["true"] = "chord on", ["false"] = "chord off" },
}
local PAGE_TURNS = { back = -1, on = 1 }

-- By the name of a player whose screen is open: { pages, search }, with a page for each grid.
local open = {}
-- The names of those whose screen is out of date, longest first, and by name the line of their last click.
local stale, clicked = {}, {}

local screen = {}

local function redraw(name)
	if open[name] and table.indexof(stale, name) < 0 then
		table.insert(stale, name)
	end
end

local function draw(player)
	local name = player:get_player_name()
	local view, state = tables.screen(name), open[name]
	if view.refusal then
		open[name] = nil
		core.close_formspec(name, FORM)
		return
	end
	local offered = search.filter(state.search, candidates(player, view.ignore))
	if offered then
		core.show_formspec(name, FORM, formspec.draw(view, offered, state.pages, state.search))
	else
		redraw(name)
	end
end

function screen.step()
	for _ = 1, math.min(#stale, DRAWINGS_PER_STEP) do
		local name = table.remove(stale, 1)
		if open[name] then
			faults.contain(draw, core.get_player_by_name(name))
		end
	end
end

function screen.show(name)
	if core.get_player_by_name(name) then
		open[name] =
			{ pages = { ignore = 1, unignore = 1, unwant = 1 }, search = search.new(facts.language(name)) }
		redraw(name)
	end
end

-- The core may run a click's line some steps after the click.
function screen.note_line(name, line)
	if clicked[name] == line then
		redraw(name)
	end
end

function screen.forget(name)
	open[name], clicked[name] = nil, nil
end

-- By action: what follows /magnet, if a screen could have offered the subject. The engine checks
-- a typed line's characters and rate, but not a field's, so no other text may reach the core.
local ACTIONS = {}

function ACTIONS.radius(_, radius)
	return (radius == "default" or radius:match("^[%d.]+$")) and "radius " .. radius
end

function ACTIONS.ignore(_, item)
	return core.registered_items[item] and "ignore " .. item
end

function ACTIONS.unignore(name, entry)
	return table.indexof(tables.screen(name).ignore, entry) > 0 and "unignore " .. entry
end

function ACTIONS.unwant(name, entry)
	return table.indexof(tables.screen(name).only, entry) > 0 and "unwant " .. entry
end

---@return string|false|nil words what follows /magnet
local function words_for(name, field, value)
	local action, subject = formspec.read_field(field)
	if CHECKBOXES[field] then
		return CHECKBOXES[field][value]
	elseif field == "all" then
		return "mode all"
	end
	return ACTIONS[action] and ACTIONS[action](name, subject)
end

-- Only the first field that means something counts. Returns whether one did.
local function obey(name, fields, pages)
	for field, value in pairs(fields) do
		local words = words_for(name, field, value)
		local turn, grid = formspec.read_field(field)
		if words then
			clicked[name] = "/magnet " .. words
			commands.type(name, "magnet", words)
			return true
		elseif field == "gather" then
			commands.type(name, "gather", "")
			return true
		elseif PAGE_TURNS[turn] and pages[grid] then
			pages[grid] = pages[grid] + PAGE_TURNS[turn]
			return true
		end
	end
	return false
end

-- Returns whether the search has changed.
local function follow_search(fields, state)
	local typed = fields.clear and "" or fields.search
	if typed and search.type(state.search, typed) then
		state.pages.ignore = 1
		return true
	end
	return false
end

local function could_be_a_click(fields)
	local count = 0
	for field in pairs(fields) do
		count = count + 1
		if count > MOST_FIELDS or #field > LONGEST_FIELD then
			return false
		end
	end
	return true
end

---@return boolean is_ours
function screen.receive(player, form, fields)
	local name = player:get_player_name()
	local state = open[name]
	if form ~= FORM or not state then
		return false
	end
	if fields.quit then
		screen.forget(name)
	end
	if could_be_a_click(fields) then
		turns.take(name, function()
			local is_obeyed = obey(name, fields, state.pages)
			if follow_search(fields, state) or is_obeyed then
				redraw(name)
			end
		end)
	end
	return true
end

return screen
