-- Football with a ball as high as a house door. A draw goes on until the next goal.

local settings = mode.settings {
  goals = 5,   -- that win at once
  match = 180, -- s, after which a lead wins
}

local GOALS = { "red_goal", "blue_goal" } -- that each team defends
local PAUSE = 2.5                         -- s from a goal to the line-up

mode.layout = "arena"
mode.zones = { "centre", GOALS[1], GOALS[2] }
mode.teams = { "Red", "Blue" }
mode.team = { goals = { label = "Goals" }, last_touch = false }
mode.team_ranking = { "goals" }
mode.car = { score = { label = "Goals", public = true }, touches = 0, is_keen = true }
mode.ranking = { "score", "touches" }
mode.race = {
  ball = false,
  is_in_play = true,
  whistle = { start = settings.match, label = "Time", style = "countdown" },
}
mode.entities = {
  ball = { shape = "ball", size = 3, colour = 0xF4F4F4, mass = 35, bounce = 0.6, drag = 0.35 },
}

local function goal_of(team) return race:zone(GOALS[team.number]) end
local function opponents(team) return race.teams[3 - team.number] end
local function is_level() return race.teams[1].goals == race.teams[2].goals end

function on.start() race.ball = race:spawn("ball", race:zone("centre")) end

function on.go() race:after(settings.match, "full_time") end

function timers.full_time()
  if not is_level() then return race:finish() end
  race.whistle = race.time_limit
  race:say("The next goal wins")
end

function timers.kick_off()
  race:line_up()
  race.ball:move_to(race:zone("centre"))
  race.is_in_play = true
  for _, car in ipairs(race.cars) do car:hold(1.5) end
end

function on.touch(car)
  car.touches = car.touches + 1
  car.team.last_touch = car
end

local function score_for(team)
  local scorer = team.last_touch
  if scorer then scorer.score = scorer.score + 1 end
  team.goals = team.goals + 1
  team.last_touch, opponents(team).last_touch = false, false
  race.is_in_play = false
  race:say(scorer and "Goal for " .. team.name .. " by " .. scorer.name or "An own goal")
  if team.goals >= settings.goals or race.time >= settings.match then return race:finish() end
  race:after(PAUSE, "kick_off")
end

function on.enter(thing, zone)
  if thing ~= race.ball or not race.is_in_play then return end
  for _, team in ipairs(race.teams) do
    if zone == goal_of(team) then score_for(opponents(team)) end
  end
end

mode.every(4, function()
  for _, car in ipairs(race.cars) do car.is_keen = math.random() < 0.35 + 0.65 * car.daring end
end)

-- The car nearest to the ball plays it, if it dares. The others wait on the way back to their goal.
function on.think(car)
  local ball, own_goal, mates = race.ball, goal_of(car.team), car.team.cars
  if car.is_keen and ball:nearest(mates) == car then
    return car:push(ball, goal_of(opponents(car.team)))
  end
  local share = 0.3 + 0.5 * ((car.seat + 1) // 2 % 3) / 2
  local wing = (car.seat // 6 % 3 - 1) * 7
  car:stop_at { x = ball.x + (own_goal.x - ball.x) * share + wing, y = ball.y + (own_goal.y - ball.y) * share }
end
