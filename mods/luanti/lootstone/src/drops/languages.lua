-- Tells the core the items' names in a further language, a few in each step. A client may name any language.
local use = ...
local items = use("drops/items")

local NAMES_PER_STEP = 150
-- A language that finds no room here is asked for again when a command needs it.
local MOST_WAITING = 64

-- By language: how many of the items have been named in it.
local named = { [""] = math.huge, [items.ENGLISH] = math.huge }
local waiting, awaited = {}, nil

local function is_known(language)
	return (named[language] or 0) >= items.count()
end

local languages = {}

function languages.learn(language)
	if not named[language] and #waiting < MOST_WAITING then
		named[language] = 0
		table.insert(waiting, language)
	end
end

-- Whether the core has all its names. If not, they come next, unless another language is awaited already.
function languages.await(language)
	if is_known(language) then
		return true
	end
	awaited = awaited or language
	return false
end

function languages.step()
	local language = awaited or waiting[1]
	if not language or items.count() == 0 then
		return
	end
	local before = named[language] or 0
	named[language] = before + NAMES_PER_STEP
	if is_known(language) then
		if awaited then
			awaited = nil
		else
			table.remove(waiting, 1)
		end
	end
	items.describe_in(language, before + 1, named[language])
end

return languages
