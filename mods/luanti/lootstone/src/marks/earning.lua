-- What appears from a player's own act is theirs: in any callback that has them as its actor, and in the steps of an
-- entity that they have just shot, let loose or hit.
local use = ...
local clock, deeds, faults, abi = use("clock"), use("marks/deeds"), use("faults"), use("binding/abi")

-- Long enough for an arrow's flight, a fuse, or a mob's dying. What a mob drops later is its own doing.
local ACTS_FOR_MS = 15000
-- Where the actor is among each callback's arguments.
local OF_ITEMS =
	{ on_use = 2, on_place = 2, on_secondary_use = 2, on_punch = 3, on_rightclick = 3, on_dig = 3 }
local OF_ENTITIES = { on_rightclick = 2, on_death = 2 }
local OF_CORE = { node_dig = 3, handle_node_drops = 3 }
local OF_PLAYERS = { registered_on_punchplayers = 2, registered_on_rightclickplayers = 2 }
-- Any text could be a player's name, so one counts only in a field with such a word in its own.
local NAMING_WORDS = { "owner", "shoot", "throw", "player", "user", "source" }

-- By entity: { name, began_ms }, or false if it acts for nobody.
local agents = setmetatable({}, { __mode = "k" })

local function is_naming(field)
	for _, word in ipairs(NAMING_WORDS) do
		if tostring(field):lower():find(word) then
			return true
		end
	end
	return false
end

-- Bows shoot outside any callback, when a key is let go. Each kind of projectile keeps its shooter in its own way.
local function shooter_of(entity)
	for field, value in pairs(entity) do
		local player = type(value) == "string" and is_naming(field) and core.get_player_by_name(value)
			or value
		if deeds.is_player(player) then
			return { name = player:get_player_name(), began_ms = clock.now_ms }
		end
	end
end

local function agency_of(entity)
	if agents[entity] == nil then
		agents[entity] = faults.contain(shooter_of, entity) or false
	end
	local agency = agents[entity]
	return agency and clock.now_ms - agency.began_ms < ACTS_FOR_MS and agency
end

-- Returns the name of the player who is `actor` or for whom it acts, and since when.
local function player_behind(actor)
	if deeds.is_player(actor) then
		return actor:get_player_name(), clock.now_ms
	end
	local entity = type(actor) == "userdata" and actor.get_luaentity and actor:get_luaentity()
	local agency = entity and agency_of(entity)
	if agency then
		return agency.name, agency.began_ms
	end
end

local function earned_by(name, began_ms, work, ...)
	if not name then
		return work(...)
	end
	deeds.begin("earn", name, began_ms)
	return deeds.finish("earn", work(...))
end

-- By place and callback. Mods compare callbacks, so those that were the same stay so.
local wrappers = { {}, {}, {} }

local function earning(work, place)
	wrappers[place][work] = wrappers[place][work]
		or function(...)
			local name, began_ms = player_behind((select(place, ...)))
			return earned_by(name, began_ms, work, ...)
		end
	return wrappers[place][work]
end

local function wrap_each(definition, places, get)
	for callback, place in pairs(places) do
		local work = get(definition, callback)
		if type(work) == "function" then
			rawset(definition, callback, earning(work, place))
		end
	end
end

local function inherited(definition, callback)
	return definition[callback]
end

-- Returns `work`, with its entity acting from then on for the player whose deed is under way.
local function enlisting(work)
	return function(entity, ...)
		local deed = deeds.current("earn")
		if deed and type(entity) == "table" then
			agents[entity] = { name = deed.name, began_ms = deed.began_ms }
		end
		if work then
			return work(entity, ...)
		end
	end
end

local function watch_entity(definition)
	local step, punch = definition.on_step, definition.on_punch
	wrap_each(definition, OF_ENTITIES, inherited)
	if type(punch) == "function" then
		definition.on_punch = earning(enlisting(punch), 2)
	end
	if type(step) == "function" then
		definition.on_activate = enlisting(definition.on_activate)
		function definition.on_step(entity, ...)
			local agency = agency_of(entity)
			if agency then
				return earned_by(agency.name, agency.began_ms, step, entity, ...)
			end
			return step(entity, ...)
		end
	end
end

local function watch()
	wrap_each(core, OF_CORE, rawget)
	for _, type_of_item in ipairs({ "node", "craftitem", "tool", "noneitem" }) do
		wrap_each(core[type_of_item .. "def_default"], OF_ITEMS, rawget)
	end
	for _, definition in pairs(core.registered_items) do
		wrap_each(definition, OF_ITEMS, rawget)
	end
	for name, definition in pairs(core.registered_entities) do
		if name ~= "__builtin:item" then
			watch_entity(definition)
		end
	end
	for list, place in pairs(OF_PLAYERS) do
		for index, work in ipairs(core[list]) do
			core[list][index] = earning(work, place)
			core.callback_origins[core[list][index]] = core.callback_origins[work]
		end
	end
end

-- Call once, when no mod changes its callbacks any more.
return function()
	local _, cause = faults.contain(watch)
	if cause then
		abi.check(abi.lib.lootstone_feature_off(abi.server, abi.lib.LOOTSTONE_FEATURE_EARNINGS, cause))
	end
end
