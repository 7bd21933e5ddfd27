-- Whenever the clock runs out, the car in last place is out. The one that remains has won.

local settings = mode.settings {
  head_start = 15, -- s added to the first round, for the field to sort itself out
  round = 15,      -- s, or less if there would not be time for every round
}

local WARNING = 5 -- s

mode.layout = "endless"
mode.race = {
  round_ends = { label = "Next out", style = "countdown" },
  remaining = { label = "Cars left" },
}

local function start_round(extra)
  local time_left = race.time_limit - math.max(race.time, 0) - extra - 1
  local length = extra + math.min(settings.round, time_left / math.max(race.remaining - 1, 1))
  race.round_ends = math.max(race.time, 0) + length
  race:after(length, "eliminate")
  if length > WARNING then race:after(length - WARNING, "warn") end
end

local function last_car()
  local racing = race.racing
  return racing[#racing]
end

function on.start() race.remaining = #race.cars end

function on.go() start_round(settings.head_start) end

function timers.warn()
  if race.remaining > 1 then last_car():say("You are last. Pass someone!") end
end

function timers.eliminate()
  if race.remaining > 1 then
    local last = last_car()
    last:eliminate()
    race:say(last.name .. " is out")
    race.remaining = race.remaining - 1
  end
  if race.remaining > 1 then start_round(0) else race:finish() end
end
