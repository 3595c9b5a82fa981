-- Integer arithmetic. It avoids branches, since each costs LuaJIT a further trace.
local R = ...
local tobit, band, bor, bxor, bnot = bit.tobit, bit.band, bit.bor, bit.bxor, bit.bnot
local shl, shr, sar, floor = bit.lshift, bit.rshift, bit.arshift, math.floor

function R.trap()
	error("the module trapped")
end

local function unsigned(a)
	return bxor(a, 2 ^ 31) + 2 ^ 31
end

local function mul(a, b)
	return (tobit(band(a, 0xffff) * b + shl(shr(a, 16) * band(b, 0xffff), 16)))
end

local function quotient(a, b)
	if b == 0 then
		R.trap()
	end
	local exact = a / b
	return exact < 0 and -floor(-exact) or floor(exact)
end

function R.div_s(a, b)
	local result = quotient(a, b)
	return result == 2 ^ 31 and R.trap() or tobit(result)
end

function R.div_u(a, b)
	return (tobit(quotient(unsigned(a), unsigned(b))))
end

function R.rem_s(a, b)
	return (tobit(a - quotient(a, b) * b))
end

function R.rem_u(a, b)
	return (tobit(R.rem_s(unsigned(a), unsigned(b))))
end

local function popcnt(a)
	a = a - band(shr(a, 1), 0x55555555)
	a = band(a, 0x33333333) + band(shr(a, 2), 0x33333333)
	a = band(a + shr(a, 4), 0x0f0f0f0f)
	a = a + shr(a, 8)
	return (band(a + shr(a, 16), 63))
end

local function clz(a)
	a = bor(a, shr(a, 1))
	a = bor(a, shr(a, 2))
	a = bor(a, shr(a, 4))
	a = bor(a, shr(a, 8))
	return 32 - popcnt(bor(a, shr(a, 16)))
end

local function ctz(a)
	return (popcnt(band(bnot(a), a - 1)))
end

function R.clz64(low, high)
	local count = clz(high)
	return count + band(clz(low), -shr(count, 5))
end

function R.ctz64(low, high)
	local count = ctz(low)
	return count + band(ctz(high), -shr(count, 5))
end

function R.extend(a)
	return a, (sar(a, 31))
end

-- The halves of a whole number.
local function halves(number)
	local high = floor(number / 2 ^ 32)
	return tobit(number - high * 2 ^ 32), (tobit(high))
end

-- Compares halves that have been made to compare as plain numbers.
function R.below64(a, a_high, b, b_high)
	return (a_high - b_high) * 2 ^ 32 < b - a
end

function R.add64(a, a_high, b, b_high)
	local low = tobit(a + b)
	return low, (tobit(a_high + b_high + shr(bor(band(a, b), band(bor(a, b), bnot(low))), 31)))
end

local function sub64(a, a_high, b, b_high)
	local low = tobit(a - b)
	return low, (tobit(a_high - b_high - shr(bor(band(bnot(a), b), band(bnot(bxor(a, b)), low)), 31)))
end

function R.mul64(a, a_high, b, b_high)
	local low, middle = band(a, 0xffff) * unsigned(b), shr(a, 16) * unsigned(b)
	local carry = floor((middle + floor(low / 2 ^ 16)) / 2 ^ 16)
	return mul(a, b), (tobit(carry + mul(a, b_high) + mul(a_high, b)))
end

local function shl64(low, high, count)
	if band(count, 32) ~= 0 then
		return 0, (shl(low, count))
	end
	return shl(low, count), (bor(shl(high, count), shr(shr(low, 1), bnot(count))))
end

local function shr64(low, high, count)
	if band(count, 32) ~= 0 then
		return shr(high, count), 0
	end
	return bor(shr(low, count), shl(shl(high, 1), bnot(count))), (shr(high, count))
end

function R.sar64(low, high, count)
	if band(count, 32) ~= 0 then
		return sar(high, count), (sar(high, 31))
	end
	return bor(shr(low, count), shl(shl(high, 1), bnot(count))), (sar(high, count))
end

function R.rotl64(low, high, count)
	local a, a_high = shl64(low, high, count)
	local b, b_high = shr64(low, high, -count)
	return bor(a, b), (bor(a_high, b_high))
end

-- Returns the halves of the quotient, and then those of the remainder.
local function divide(a, a_high, b, b_high)
	if shr(bor(a_high, b_high), 20) == 0 then
		a, b = unsigned(a) + a_high * 2 ^ 32, unsigned(b) + b_high * 2 ^ 32
		local result = quotient(a, b)
		local low, high = halves(result)
		return low, high, halves(a - result * b)
	elseif bor(b, b_high) == 0 then
		R.trap()
	end
	local rest, rest_high = 0, 0
	for _ = 1, 64 do
		local overflows = rest_high < 0
		rest, rest_high = shl64(rest, rest_high, 1)
		rest = bor(rest, shr(a_high, 31))
		a, a_high = shl64(a, a_high, 1)
		if overflows or not R.below64(unsigned(rest), unsigned(rest_high), unsigned(b), unsigned(b_high)) then
			rest, rest_high = sub64(rest, rest_high, b, b_high)
			a = bor(a, 1)
		end
	end
	return a, a_high, rest, rest_high
end

function R.div_u64(a, a_high, b, b_high)
	local low, high = divide(a, a_high, b, b_high)
	return low, high
end

function R.rem_u64(a, a_high, b, b_high)
	local _, _, low, high = divide(a, a_high, b, b_high)
	return low, high
end

local function negated_if(sign, low, high)
	if sign < 0 then
		return sub64(0, 0, low, high)
	end
	return low, high
end

function R.div_s64(a, a_high, b, b_high)
	local sign = bxor(a_high, b_high)
	a, a_high = negated_if(a_high, a, a_high)
	local low, high = R.div_u64(a, a_high, negated_if(b_high, b, b_high))
	if sign >= 0 and high < 0 then
		R.trap()
	end
	return negated_if(sign, low, high)
end

function R.rem_s64(a, a_high, b, b_high)
	local low, high = negated_if(a_high, a, a_high)
	return negated_if(a_high, R.rem_u64(low, high, negated_if(b_high, b, b_high)))
end

R.mul, R.popcnt, R.clz, R.ctz, R.rotl, R.halves = mul, popcnt, clz, ctz, bit.rol, halves
R.sub64, R.shl64, R.shr64 = sub64, shl64, shr64
