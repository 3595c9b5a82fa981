-- Draws the screen. Text keeps its size in a small window while the rest shrinks, so labels get room to spare.
local use = ...
local items = use("drops/items")

local MARGIN, CELL, COLUMNS = 0.5, 1.15, 15
local PICTURE, BUTTON, WIDE_BUTTON, VALUE, LINE = 1.05, 0.7, 5.2, 2.4, 0.8
local SEARCH = 3.6
local RIGHT = MARGIN + (COLUMNS - 1) * CELL + PICTURE
local MIDDLE = MARGIN + COLUMNS / 2 * CELL

local formspec = {}

local function text(words)
	return core.formspec_escape(items.plain(words))
end

-- A button's name holds what it acts on, so that a late click can't hit what has taken its place.
local function field(action, subject)
	return action
		.. "_"
		.. tostring(subject):gsub(".", function(character)
			return ("%02x"):format(character:byte())
		end)
end

---@return string? action, string? subject
function formspec.read_field(name)
	local action, digits = name:match("^(%l+)_(%x+)$")
	if action and #digits % 2 == 0 then
		return action, (digits:gsub("..", function(pair)
			return string.char(tonumber(pair, 16))
		end))
	end
end

local function add(form, element, ...)
	table.insert(form, element:format(...))
end

local function label(form, x, words)
	add(form, "label[%g,%g;%s]", x, form.y, text(words))
end

local function button(form, x, width, name, words, element)
	local y = form.y - BUTTON / 2
	add(form, "%s[%g,%g;%g,%g;%s;%s]", element or "button", x, y, width, BUTTON, name, text(words))
end

local function checkbox(form, x, name, words)
	add(form, "checkbox[%g,%g;%s;%s;%s]", x, form.y, name, text(words), form.view[name])
end

-- Two buttons with a value between them, at the right edge.
local function stepper(form, value, less, more)
	local left = RIGHT - VALUE - 2 * BUTTON
	button(form, left, BUTTON, less[1], less[2])
	-- Only a button centres its text.
	local name = "value" .. #form
	add(form, "style[%s;border=false]", name)
	button(form, left + BUTTON, VALUE, name, value)
	button(form, RIGHT - BUTTON, BUTTON, more[1], more[2])
end

local function icon_button(form, x, name, image, tip)
	add(form, "image_button[%g,%g;%g,%g;%s;%s;]", x, form.y - BUTTON / 2, BUTTON, BUTTON, image, name)
	add(form, "tooltip[%s;%s]", name, text(tip))
end

-- It stands left of a grid's page buttons. The two pictures are the engine's own.
local function search_box(form, typed)
	local buttons = RIGHT - VALUE - 4 * BUTTON - 0.3
	local left = buttons - SEARCH
	add(form, "field[%g,%g;%g,%g;search;;%s]", left, form.y - BUTTON / 2, SEARCH, BUTTON, text(typed))
	add(form, "field_close_on_enter[search;false]")
	icon_button(form, buttons, "find", "search.png", form.view["screen.search"])
	if typed ~= "" then
		icon_button(form, buttons + BUTTON, "clear", "clear.png", form.view["screen.clear"])
	end
end

local function picture(form, x, y, name, entry)
	local place, tip = ("%g,%g;%g,%g"):format(x, y, PICTURE, PICTURE), entry
	if core.registered_items[entry] then
		add(form, "item_image_button[%s;%s;%s;]", place, text(entry), name)
		tip = items.shown_name(entry, form.language)
	else
		-- A group, a wildcard, or an item that the game no longer has.
		add(form, "button[%s;%s;*]", place, name)
	end
	add(form, "tooltip[%s;%s]", name, text(tip ~= "" and tip or entry))
end

-- A heading, and under it one page of pictures. A click on one does `action` to it.
local function grid(form, heading, action, entries, rows)
	local size = rows * COLUMNS
	local last = math.max(1, math.ceil(#entries / size))
	-- Turning past either end wraps round.
	local page = (form.pages[action] - 1) % last + 1
	form.pages[action] = page
	label(form, MARGIN, heading)
	if last > 1 then
		local back = { field("back", action), "<" }
		local on = { field("on", action), ">" }
		stepper(form, page .. "/" .. last, back, on)
	end
	local top = form.y + 0.45
	for cell = 0, size - 1 do
		local x, y = MARGIN + cell % COLUMNS * CELL, top + math.floor(cell / COLUMNS) * CELL
		local entry = entries[(page - 1) * size + cell + 1]
		if entry then
			picture(form, x, y, field(action, entry), entry)
		else
			add(form, "box[%g,%g;%g,%g;#00000050]", x, y, PICTURE, PICTURE)
		end
	end
	form.y = top + rows * CELL + 0.45
end

local function radius(form, view)
	local now, least, default =
		tonumber(view.radius), tonumber(view["radius.least"]), tonumber(view["radius.default"])
	local less, more = math.max(math.ceil(now) - 1, least), math.floor(now) + 1
	-- A step past the limit is sent too, since the reply says what holds it back.
	local reaches_default = now < default and default <= more
	label(form, MIDDLE, view["screen.radius"])
	stepper(
		form,
		("%.4g"):format(now),
		{ field("radius", less), "-" },
		{ field("radius", reaches_default and "default" or more), "+" }
	)
end

local function choices(form, view)
	checkbox(form, MARGIN, "magnet", view["screen.switch"])
	radius(form, view)
	form.y = form.y + LINE
	checkbox(form, MARGIN, "held", view["screen.held"])
	checkbox(form, MIDDLE, "sneak", view["screen.sneak"])
	form.y = form.y + LINE
	checkbox(form, MARGIN, "icon", view["screen.icon"])
	if #view.only > 0 then
		button(form, RIGHT - WIDE_BUTTON, WIDE_BUTTON, "all", view["screen.all"])
	end
	form.y = form.y + LINE + 0.1
end

---@param view table from `tables.screen`
---@param candidates string[]
---@param pages table<string, integer> by the action of each grid
---@param search Search
---@return string
function formspec.draw(view, candidates, pages, search)
	local form = { y = 0.75, view = view, pages = pages, language = search.language }
	add(form, "image[%g,0.35;0.8,0.8;lootstone_on.png]style_type[label;font=bold]", MARGIN)
	label(form, MARGIN + 1, view["screen.title"])
	add(form, "style_type[label;font=normal]")
	button(form, RIGHT - BUTTON, BUTTON, "close", "×", "button_exit")
	form.y = form.y + 1
	choices(form, view)
	if #view.only > 0 then
		grid(form, view["screen.only"], "unwant", view.only, 1)
	end
	grid(form, view["screen.ignored"], "unignore", view.ignore, #view.only > 0 and 1 or 2)
	search_box(form, search.text)
	grid(form, view[#candidates > 0 and "screen.candidates" or "screen.no-match"], "ignore", candidates, 3)
	checkbox(form, MARGIN, "chord", view["screen.chord"])
	if view["may.gather"] == "true" then
		button(form, RIGHT - 4, 4, "gather", view["screen.gather"], "button_exit")
	end
	-- A game's own style may be dark text on a light ground, or the reverse, and checkboxes follow neither.
	local frame = "formspec_version[4]size[%g,%g]no_prepend[]bgcolor[#262b36;both;#00000080]"
		.. "style_type[button,button_exit,image_button,item_image_button;bgcolor=#6b7690]"
	return frame:format(RIGHT + MARGIN, form.y + 0.7) .. table.concat(form)
end

return formspec
