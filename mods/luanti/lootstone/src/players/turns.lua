-- Paces what players type and click, which a client can send by the thousand. What finds no turn in a step waits.
local use = ...
local faults, languages = use("faults"), use("drops/languages")

local TURNS_PER_STEP, MOST_WAITING = 32, 32

-- The names of those who wait, longest first, and by name their jobs: { work, language }.
local queue, jobs_of = {}, {}
local turns_left, whose_turn = TURNS_PER_STEP, nil

local function is_ready(language)
	return turns_left > 0 and languages.await(language or "")
end

local function run(name, work)
	local outer = whose_turn
	turns_left, whose_turn = turns_left - 1, name
	faults.contain(work)
	whose_turn = outer
end

local turns = {}

---Does `work` for a player, now or after what they asked for earlier. A click's command is part of its turn.
---@param language string? in which the work needs the items' names
---@return boolean is_accepted
function turns.take(name, work, language)
	if whose_turn == name then
		work()
	elseif not jobs_of[name] and is_ready(language) then
		run(name, work)
	elseif not jobs_of[name] then
		jobs_of[name] = { { work = work, language = language } }
		table.insert(queue, name)
	elseif #jobs_of[name] < MOST_WAITING then
		table.insert(jobs_of[name], { work = work, language = language })
	else
		return false
	end
	return true
end

function turns.step()
	turns_left = TURNS_PER_STEP
	local place = 1
	while queue[place] and turns_left > 0 do
		local name = queue[place]
		local jobs = jobs_of[name]
		if is_ready(jobs[1].language) then
			local job = table.remove(jobs, 1)
			table.remove(queue, place)
			jobs_of[name], queue[#queue + 1] = jobs[1] and jobs, jobs[1] and name
			run(name, job.work)
		else
			place = place + 1
		end
	end
end

function turns.forget(name)
	if jobs_of[name] then
		jobs_of[name] = nil
		table.remove(queue, table.indexof(queue, name))
	end
end

return turns
