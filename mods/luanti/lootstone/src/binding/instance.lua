-- Starts the translated core, and lends it files and a clock.
local use, _, folder = ...
local files = use("binding/files")

if not loadstring("::label::") then
	error("it needs a build of Luanti with LuaJIT, as the official ones are", 0)
end

local function tune(jit, chunk)
	-- LuaJIT's compiler for arm64 has crashed on this code, and has changed a result. Its interpreter has not.
	if jit.arch ~= "x64" then
		return jit.off(chunk, true)
	end
	-- With the usual limits, LuaJIT would throw its compiled code away again and again. They hold for all mods and
	-- can't be read, so none is lower than what VoxeLibre and Mineclonia set.
	jit.opt.start("maxtrace=24000", "maxrecord=32000", "maxmcode=163840", "maxside=1000")
	-- Compiling what runs only a few hundred times costs more than it gains, and makes long steps.
	jit.opt.start("hotloop=1000", "hotexit=200")
end

local exports, memory
local imports, answer = {}, ""

-- It takes texts, each as an address and a length, and perhaps a number after them.
local function lend(name, work, texts)
	imports[name] = function(path, length, other, other_length)
		local second = texts == 2 and memory.read(other, other_length) or other
		local finished, status, text = pcall(work, files.path(memory.read(path, length)), second)
		-- The sandbox throws at a link that leads out of the world.
		answer = finished and (text or "") or tostring(status)
		return finished and status or files.FAILED
	end
end
lend("file_read", files.read, 1)
lend("file_list", files.list, 1)
lend("file_replace", files.replace, 2)
lend("file_rename", files.rename, 2)

function imports.answer_length()
	return #answer
end

function imports.take_answer(address)
	memory.write(address, answer)
	answer = ""
end

function imports.now_us()
	return core.get_us_time(), 1
end

local start, cause = loadfile(folder .. "/translated/core.lua")
if not start then
	error(("its core did not load (%s). Install it again"):format(cause), 0)
end
if rawget(_G, "jit") then
	tune(jit, start)
end
exports, memory = start(imports)

function memory.read_text(address)
	local length = 0
	while memory.load8(address + length) ~= 0 do
		length = length + 1
	end
	return length == 0 and "" or memory.read(address, length)
end

return { exports = exports, memory = memory }
