-- The core as plain Lua. This file does for it what the FFI does for a library: it makes `lib` from the declarations.
local use = ...
local declarations, instance = use("binding/own_file")("src/binding/declarations.h"), use("binding/instance")
local exports, memory, struct_named = instance.exports, instance.memory, use("binding/structs")
local tobit = bit.tobit

local stack_pointer = exports.__stack_pointer
local STACK_TOP = stack_pointer.get()

local lib, open_world = {}, 0

for name, value in declarations:gmatch("enum { ([%w_]+) = (%-?%d+) }") do
	lib[name] = tonumber(value)
end

-- Each argument has a place of its own in the core's memory, which grows as it needs to.
local function room_for(place, size)
	if size > place.size then
		place.address, place.size = exports.reserve(2 * size), 2 * size
	end
	return place.address
end

local function write_text(address, text)
	memory.write(address, text)
	memory.store8(address + #text, 0)
	return address + #text + 1
end

-- Each takes a place, a value that is not nil, and the number of an array's elements. It returns the address.
local put = {}

function put.text(place, text)
	write_text(room_for(place, #text + 1), text)
	return place.address
end

function put.texts(place, list)
	local next = room_for(place, 5 * #list + #table.concat(list)) + 4 * #list
	for index, text in ipairs(list) do
		memory.store32(place.address + 4 * (index - 1), next)
		next = write_text(next, text)
	end
	return place.address
end

function put.bytes(place, bytes)
	local words, first = memory.words, room_for(place, bytes.count + 4) / 4
	for word = 0, math.ceil(bytes.count / 4) - 1 do
		local at = 4 * word
		words[first + word] =
			tobit(bytes[at] + bytes[at + 1] * 2 ^ 8 + bytes[at + 2] * 2 ^ 16 + bytes[at + 3] * 2 ^ 24)
	end
	return place.address
end

function put.struct(place, value)
	place.struct.store(room_for(place, place.struct.size), value)
	return place.address
end

function put.array(place, array, count)
	local store, size = place.struct.store, place.struct.size
	local address = room_for(place, size * count)
	for index = 0, count - 1 do
		store(address + size * index, array[index])
	end
	return address
end

function put.result(place, _, count)
	return (room_for(place, place.struct.size * (count or 1)))
end

-- Each copies the core's answer into the caller's value.
local take = {}

function take.struct(place, value)
	place.struct.load(place.address, value)
end

function take.array(place, array, count)
	for index = 0, count - 1 do
		place.struct.load(place.address + place.struct.size * index, array[index])
	end
end

local logged = {}

-- The core holds no item, so starting the world afresh loses none.
local function recover(trap)
	stack_pointer.set(STACK_TOP)
	exports.recover(open_world)
	if not logged[trap] then
		logged[trap] = true
		core.log("error", "Lootstone hit a bug, and carries on. Please report this: " .. trap)
	end
end

-- Returns the code that makes an argument, and any that takes the core's answer out of it again.
local function argument(parameter, name, place, before, after)
	local is_const, type = parameter:find("const "), parameter:match("([%w_]+) [%*const ]*[%w_]+$")
	local pointer = ("%s and put.%%s(places[%d], %s, %%s) or 0"):format(name, place.index, name)
	place.struct = struct_named(type)
	if not parameter:find("*", 1, true) then
		return (type == "uint64_t" and "halves(floor(%s))" or "tobit(%s)"):format(name)
	elseif type == "char" then
		return pointer:format(parameter:find("%*const") and "texts" or "text", "nil")
	elseif type == "uint8_t" then
		return pointer:format("bytes", "nil")
	elseif not place.struct then
		return name .. " or 0"
	elseif is_const then
		return pointer:format(after and "array" or "struct", after or "nil")
	elseif before then
		return pointer:format("result", before),
			("take.array(places[%d], %s, result)"):format(place.index, name)
	end
	return pointer:format("result", "nil"), ("take.struct(places[%d], %s)"):format(place.index, name)
end

local CALL = [[
local export, places, put, take, recover, memory, PANIC = ...
local tobit, floor, halves, traceback = bit.tobit, math.floor, memory.halves, debug.traceback
local function call($names)
	local result = export($arguments)
	if result and result >= 0 then $answers end
	return result
end
return function($names)
	local finished, result = xpcall(call, traceback $more)
	if finished then return $result end
	recover(result)
	return $failure
end]]

-- A pointer that stands beside a count is an array.
local function bind(result, name, parameters)
	parameters = parameters == "void" and {} or parameters:split(",")
	local names, arguments, answers, places = {}, {}, {}, {}
	local function count_at(index)
		return (parameters[index] or ""):find("count$") and "a" .. index
	end
	for index, parameter in ipairs(parameters) do
		names[index], places[index] = "a" .. index, { index = index, size = -1 }
		arguments[index], answers[#answers + 1] =
			argument(parameter, names[index], places[index], count_at(index - 1), count_at(index + 1))
	end
	local is_text, is_handle = result:find("char"), result:find("struct")
	local code = CALL:gsub("%$(%a+)", {
		names = table.concat(names, ", "),
		more = table.concat({ "", unpack(names) }, ", "),
		arguments = table.concat(arguments, ", "),
		answers = table.concat(answers, " "),
		result = is_text and "(memory.read_text(result))"
			or is_handle and "result ~= 0 and result or nil"
			or "result",
		failure = is_text and '""' or is_handle and "nil" or "PANIC",
	})
	local make = assert(loadstring(code, "=" .. name))
	lib[name] = make(exports[name], places, put, take, recover, memory, lib.LOOTSTONE_ERROR_PANIC)
end

for result, name, parameters in declarations:gmatch("\n([^\n(]*)(lootstone_[%w_]+)%(([^)]*)%)") do
	bind(result, name, parameters)
end

local open, close = lib.lootstone_open_world, lib.lootstone_close_world

function lib.lootstone_open_world(server, name)
	open_world = open(server, name) or 0
	return open_world ~= 0 and open_world or nil
end

function lib.lootstone_close_world(world)
	open_world = 0
	close(world)
end

local function same(value)
	return value
end

local function bytes(count)
	local zeros = { count = count }
	-- A word's worth more, so that the last word is whole.
	for index = 0, count + 3 do
		zeros[index] = 0
	end
	return zeros
end

---@type Backend
return { lib = lib, struct = struct_named, bytes = bytes, texts = same, text = same }
