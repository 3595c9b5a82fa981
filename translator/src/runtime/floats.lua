-- Floats, and their bits by way of arithmetic. `nan` is a NaN's sign and payload.
local R = ...
local tobit, band, bor, bxor, shl, shr = bit.tobit, bit.band, bit.bor, bit.bxor, bit.lshift, bit.rshift
local abs, floor, ceil, log, max, min = math.abs, math.floor, math.ceil, math.log, math.max, math.min

local INFINITY, SIGN, LOG2_E = math.huge, tobit(2 ^ 31), 1 / log(2)
local NAN, NEGATIVE_ZERO = INFINITY - INFINITY, -1 / INFINITY

-- By a double's top twelve bits: the worth of its last bit, and its hidden bit.
local STEP, HIDDEN = {}, {}
-- By a double's exponent.
local POWER = {}
for top = 0, 4095 do
	local exponent = top % 2048
	STEP[top] = math.ldexp(top < 2048 and 1 or -1, max(exponent, 1) - 1075)
	HIDDEN[top] = exponent > 0 and 2 ^ 52 or 0
	POWER[exponent] = math.ldexp(1, exponent - 1023)
end

-- Of a size that is neither tiny nor infinite. LuaJIT does not compile `frexp`.
local function exponent_of(size)
	local exponent = floor(log(size) * LOG2_E + 1023.000001)
	return size < POWER[exponent] and exponent - 1 or exponent
end

local function is_negative(number, nan)
	if number ~= number then
		return nan < 0
	end
	return number < 0 or 1 / number < 0
end

function R.bits_f64(low, high)
	local top, fraction = shr(high, 20), band(high, 0xfffff) * 2 ^ 32 + (bxor(low, SIGN) + 2 ^ 31)
	if band(top, 2047) == 2047 then
		local sign = high < 0 and -1 or 1
		return fraction == 0 and sign * INFINITY or NAN, sign * fraction / 2 ^ 51
	end
	return (fraction + HIDDEN[top]) * STEP[top], 1
end

function R.f64_bits(number, nan)
	local size = abs(number)
	if size >= 2 ^ -1022 and size < INFINITY then
		local exponent = exponent_of(size)
		local scaled = size / POWER[exponent] * 2 ^ 20
		local high = floor(scaled)
		return tobit((scaled - high) * 2 ^ 32), (bor(band(number / size, SIGN), shl(exponent - 1, 20) + high))
	end
	local sign = is_negative(number, nan) and SIGN or 0
	if size == 0 then
		return 0, sign
	end
	local low, high = R.halves(size < 1 and size / STEP[0] or size ~= size and abs(nan) * 2 ^ 51 or 0)
	return low, (bor(sign, size < 1 and 0 or 0x7ff00000, high))
end

function R.bits_f32(bits)
	local exponent, fraction = band(shr(bits, 23), 255), band(bits, 0x7fffff)
	local sign = bits < 0 and -1 or 1
	if exponent == 255 then
		return fraction == 0 and sign * INFINITY or NAN, sign * fraction / 2 ^ 22
	end
	return (fraction + (exponent > 0 and 2 ^ 23 or 0)) * (sign * POWER[max(exponent, 1) + 873]), 1
end

function R.f32_bits(number, nan)
	local size, sign = abs(number), is_negative(number, nan) and SIGN or 0
	if size < 2 ^ -126 then
		return (bor(sign, size * 2 ^ 149))
	elseif size < INFINITY then
		local exponent = exponent_of(size)
		return (bor(sign, shl(exponent - 897, 23) + size / POWER[exponent - 23]))
	end
	return (bor(sign, 0x7f800000, size ~= size and abs(nan) * 2 ^ 22 or 0))
end

-- Where LuaJIT keeps whole numbers apart, it would make 0 of -0.
function R.negative(number)
	return number == 0 and (1 / number > 0 and NEGATIVE_ZERO or 0) or -number
end

function R.copysign(number, nan, other, other_nan)
	if is_negative(other, other_nan) then
		return R.negative(abs(number)), -abs(nan)
	end
	return abs(number), (abs(nan))
end

-- Rounds to a multiple of a power of two, and a tie to an even multiple.
local function round_to(step, number)
	local size = abs(number) + step * 2 ^ 52 - step * 2 ^ 52
	return is_negative(number, 1) and R.negative(size) or size
end

function R.nearest(number)
	return abs(number) < 2 ^ 52 and round_to(1, number) or number
end

function R.single(number)
	local size = abs(number)
	if size < 2 ^ 128 - 2 ^ 103 then
		return (round_to(POWER[exponent_of(max(size, 2 ^ -126)) - 23], number))
	end
	return number * INFINITY
end

-- What a double would round away must still break a tie.
function R.single64(low, high)
	if abs(high) > 2 ^ 20 and band(low, 0xfff) ~= 0 then
		low = bor(band(low, -0x1000), 0x800)
	end
	return (R.single(bxor(low, SIGN) + 2 ^ 31 + high * 2 ^ 32))
end

function R.min(a, b)
	if a == b then
		return 1 / a < 0 and a or b
	end
	return a < b and a or b < a and b or NAN
end

function R.max(a, b)
	if a == b then
		return 1 / a < 0 and b or a
	end
	return a > b and a or b > a and b or NAN
end

local function trunc(number)
	return number < 0 and ceil(number) or floor(number)
end

function R.whole(number, least, past)
	number = trunc(number)
	return number >= least and number < past and number or R.trap()
end

function R.saturate(number, least, most)
	return number == number and tobit(trunc(max(least, min(most, number)))) or 0
end

function R.saturate64(number, least, past)
	if number >= past then
		return -1, (tobit(past / 2 ^ 32 - 1))
	end
	return R.halves(number == number and trunc(max(least, number)) or 0)
end

R.NAN, R.NEGATIVE_ZERO, R.sqrt, R.floor, R.ceil, R.trunc = NAN, NEGATIVE_ZERO, math.sqrt, floor, ceil, trunc
