-- The ABI's structs as Lua tables, with code that copies them to and from the translated core's memory.
-- The code is written out for each struct, since LuaJIT compiles a loop over a few fields badly.
local use = ...
local declarations, memory =
	use("binding/own_file")("src/binding/declarations.h"), use("binding/instance").memory

-- For each type: its size, and how to store and load a value V at the address A.
local WORD = { 4, "M[(A)*.25] = tobit(V)", "V = M[(A)*.25]" }
local SCALARS = {
	int32_t = WORD,
	uint32_t = { 4, WORD[2], "V = M[(A)*.25] % 2^32" },
	uint64_t = { 8, "M[(A)*.25], M[(A)*.25+1] = R.halves(V)", "V = M[(A)*.25] % 2^32 + M[(A)*.25+1] * 2^32" },
	float = { 4, "M[(A)*.25] = R.f32_bits(R.single(V), 1)", "V = R.bits_f32(M[(A)*.25])" },
	double = { 8, "R.store_f64(A, V, 1)", "V = R.load_f64(A)" },
	char = { 4, "", "V = R.read_text(M[(A)*.25])" },
}

local TEMPLATE = [[
local R = ...
local M, tobit = R.words, bit.tobit
local struct = { size = %d }
function struct.new() return %s end
function struct.set(array, index, from) local to = array[index] %s end
function struct.store(address, from) %s end
function struct.load(address, to) %s end
return struct]]

local layouts, structs = {}, {}

local function aligned(offset, size)
	return math.ceil(offset / size) * size
end

-- A layout has the struct's size, a table's constructor, and each number in it: { path, scalar, offset }.
local function lay_out(fields)
	local numbers, parts, size, alignment = {}, {}, 0, 4
	for type, name in fields:gmatch("([%w_]+) %*?([%w_]+);") do
		local scalar = SCALARS[type]
		local inner = layouts[type]
			or { size = scalar[1], alignment = scalar[1], zero = "0", { "", scalar, 0 } }
		size, alignment = aligned(size, inner.alignment), math.max(alignment, inner.alignment)
		for _, number in ipairs(inner) do
			table.insert(numbers, { (".%s%s"):format(name, number[1]), number[2], size + number[3] })
		end
		size, parts[#parts + 1] = size + inner.size, name .. " = " .. inner.zero
	end
	numbers.size, numbers.alignment = aligned(size, alignment), alignment
	numbers.zero = "{ " .. table.concat(parts, ", ") .. " }"
	return numbers
end

local function compile(name)
	local layout, sets, stores, loads = layouts[name], "", "", ""
	for _, number in ipairs(layout) do
		local path, scalar, offset = unpack(number)
		local address = "address+" .. offset
		sets = sets .. ("to%s = from%s\n"):format(path, path)
		stores = stores .. scalar[2]:gsub("%f[%w][AV]%f[%W]", { A = address, V = "from" .. path }) .. "\n"
		loads = loads .. scalar[3]:gsub("%f[%w][AV]%f[%W]", { A = address, V = "to" .. path }) .. "\n"
	end
	local code = TEMPLATE:format(layout.size, layout.zero, sets, stores, loads)
	local struct = assert(loadstring(code, "=" .. name))(memory)
	local elements = {
		__index = function(array, index)
			array[index] = struct.new()
			return array[index]
		end,
	}
	function struct.array()
		return setmetatable({}, elements)
	end
	return struct
end

for name, fields in declarations:gmatch("typedef struct (%w+) (%b{})") do
	layouts[name] = lay_out(fields)
end

-- Returns nil for a type whose fields are the core's own business.
return function(name, fields)
	layouts[name] = fields and lay_out(fields) or layouts[name]
	structs[name] = structs[name] or layouts[name] and compile(name)
	return structs[name]
end
