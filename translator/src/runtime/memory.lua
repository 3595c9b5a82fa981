-- The memory, as a table of signed 32-bit words from index 0. An address counts only with its low 32 bits.
local R = ...
local band, bor, bxor, bnot, shl, shr = bit.band, bit.bor, bit.bxor, bit.bnot, bit.lshift, bit.rshift
local bits_f64, f64_bits = R.bits_f64, R.f64_bits

local PAGE_BYTES = 65536
local M, size = {}, 0
R.words, R.pages = M, 0

local function check(address, count)
	if address < 0 or count < 0 or address + count > size then
		error("the module reached outside its memory")
	end
end

local function load8(address)
	return (band(shr(M[shr(address, 2)], shl(address, 3)), 255))
end

local function store8(address, byte)
	local index, shift = shr(address, 2), shl(address, 3)
	local word = M[index]
	M[index] = bxor(word, band(bxor(word, shl(byte, shift)), shl(255, shift)))
end

local function load32(address)
	local shift = shl(address, 3)
	return (bor(shr(M[shr(address, 2)], shift), shl(shl(M[shr(address + 3, 2)], 1), band(bnot(shift), 31))))
end

-- In an aligned store, both words are one, and the first write leaves it as it is.
local function store32(address, word)
	local first, last, shift = shr(address, 2), shr(address + 3, 2), shl(address, 3)
	local mask = shl(-1, shift)
	M[last] = bor(band(M[last], mask), shr(shr(word, 1), bnot(shift)))
	M[first] = bor(band(M[first], bnot(mask)), shl(word, shift))
end

function R.load16(address)
	return (bor(load8(address), shl(load8(address + 1), 8)))
end

function R.store16(address, half)
	store8(address + 1, shr(half, 8))
	store8(address, half)
end

function R.store64(address, low, high)
	store32(address + 4, high)
	store32(address, low)
end

function R.load_f64(address)
	local number, nan = bits_f64(M[address * 0.25], M[address * 0.25 + 1])
	return number, nan
end

function R.store_f64(address, number, nan)
	M[address * 0.25], M[address * 0.25 + 1] = f64_bits(number, nan)
end

-- An index with no word is not aligned, has yet to wrap round, or is outside the memory.
local misses = {
	__index = function(_, index)
		check(index * 4 % 2 ^ 32, 4)
		return (load32(index * 4))
	end,
	__newindex = function(_, index, word)
		check(index * 4 % 2 ^ 32, 4)
		store32(index * 4, word)
	end,
}

function R.grow(pages)
	local before = R.pages
	if pages < 0 or before + pages > R.most_pages then
		return -1
	end
	setmetatable(M, nil)
	for index = size / 4, (size + pages * PAGE_BYTES) / 4 - 1 do
		M[index] = 0
	end
	setmetatable(M, misses)
	R.pages, size = before + pages, size + pages * PAGE_BYTES
	return before
end

function R.copy(to, from, count)
	check(to, count)
	check(from, count)
	local whole = band(count, -4)
	if to <= from or to >= from + count then
		if band(bor(to, from), 3) == 0 then
			local gap = shr(from, 2) - shr(to, 2)
			for index = shr(to, 2), shr(to + whole, 2) - 1 do
				M[index] = M[index + gap]
			end
		else
			for offset = 0, whole - 4, 4 do
				store32(to + offset, load32(from + offset))
			end
		end
		for offset = whole, count - 1 do
			store8(to + offset, load8(from + offset))
		end
	else
		for offset = count - 1, whole, -1 do
			store8(to + offset, load8(from + offset))
		end
		for offset = whole - 4, 0, -4 do
			store32(to + offset, load32(from + offset))
		end
	end
end

function R.fill(to, byte, count)
	check(to, count)
	local word, whole = bit.tobit(band(byte, 255) * 0x01010101), band(count, -4)
	for address = to, to + whole - 4, 4 do
		store32(address, word)
	end
	for address = to + whole, to + count - 1 do
		store8(address, byte)
	end
end

function R.write(to, text)
	check(to, #text)
	local whole = band(#text, -4)
	for offset = 0, whole - 4, 4 do
		local a, b, c, d = text:byte(offset + 1, offset + 4)
		store32(to + offset, bor(a, shl(b, 8), shl(c, 16), shl(d, 24)))
	end
	for offset = whole, #text - 1 do
		store8(to + offset, text:byte(offset + 1))
	end
end

local LETTERS = {}
for byte = 0, 255 do
	LETTERS[byte] = string.char(byte)
end

function R.read(from, count)
	local letters = {}
	for index = 1, count do
		letters[index] = LETTERS[load8(from + index - 1)]
	end
	return (table.concat(letters))
end

R.load8, R.store8, R.load32, R.store32 = load8, store8, load32, store32
