-- Runs a file's cases. It makes floats with the FFI, so that it does not lean on the runtime under test.
local ffi = require("ffi")
local bits = ffi.new("union { int32_t halves[2]; float f32; double f64; }")

local exports, passed, failed = nil, 0, {}

-- The numbers that stand for a value, which is its type and its bits.
local function numbers(value)
	local kind, low, high = unpack(value)
	if kind == "i32" or kind == "i64" then
		return { low, high }
	end
	bits.halves[0], bits.halves[1] = low, high or 0
	local sign = (high or low) < 0 and -1 or 1
	local payload = high and (high % 2 ^ 20 * 2 ^ 32 + low % 2 ^ 32) / 2 ^ 51 or low % 2 ^ 23 / 2 ^ 22
	local is_infinite_or_nan = high and high % 2 ^ 31 >= 0x7ff00000 or not high and low % 2 ^ 31 >= 0x7f800000
	if is_infinite_or_nan and payload > 0 then
		return { 0 / 0, sign * payload }
	end
	return { bits[kind], 1 }
end

local function is_same(a, b)
	return a == b and 1 / a == 1 / b
end

local function fits(value, first, second)
	if value[1] == "nan" then
		return first ~= first and math.abs(second) >= 1
	end
	local wanted = numbers(value)
	if wanted[1] ~= wanted[1] then
		return first ~= first and second == wanted[2]
	end
	return is_same(first, wanted[1]) and (value[1] ~= "i64" or is_same(second, wanted[2]))
end

local function holds(expected, finished, ...)
	if expected == "trap" or not finished then
		return expected == "trap" and not finished
	end
	local place = 1
	for _, value in ipairs(expected or {}) do
		if not fits(value, select(place, ...)) then
			return false
		end
		place = place + (value[1] == "i32" and 1 or 2)
	end
	return not expected or select("#", ...) == place - 1
end

-- luacheck: push ignore 211 (the cases that follow call them)
local function use(module)
	exports = assert(loadstring(module))({ print = print, print_i32 = print })
end

local function case(line, name, values, expected)
	local arguments = {}
	for _, value in ipairs(values) do
		for _, number in ipairs(numbers(value)) do
			table.insert(arguments, number)
		end
	end
	if holds(expected, pcall(assert(exports[name]), unpack(arguments))) then
		passed = passed + 1
	else
		table.insert(failed, line)
	end
end

local function report()
	io.write(passed, " ", table.concat(failed, " "))
end
-- luacheck: pop
