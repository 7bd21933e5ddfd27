-- An item's hit or a hard ram takes a life, and earns a point and a lost life back. The most points
-- win, so hiding gets nobody anywhere.

local settings = mode.settings {
  lives = 5,
  survivor_points = 3, -- for the last car driving
  ram_speed = 13, -- m/s of impact that cost a life; a swing on the rope gets there soonest
  recovery = 3,   -- s after losing a life in which no other can be lost
}

mode.layout = "arena"
mode.car = {
  lives = { start = settings.lives, label = "Lives", style = "pips", max = settings.lives, public = true },
  score = { label = "Points", public = true },
  safe_until = 0,
  is_keen = true,
}
mode.ranking = { "score", "survival", "lives" }

local function hurt(car, attacker)
  if race.time < car.safe_until or not car.is_racing then return end
  car.lives = car.lives - 1
  car.safe_until = race.time + settings.recovery
  if attacker and attacker ~= car and attacker.is_racing then
    attacker.score = attacker.score + 1
    attacker.lives = math.min(attacker.lives + 1, settings.lives)
    attacker:say("You hit " .. car.name)
  end
  if car.lives > 0 then
    car.is_ghost = true
    race:after(settings.recovery, "recover", car)
    return
  end
  car:eliminate()
  race:say(car.name .. " is out")
  local racing = race.racing
  if #racing == 1 then racing[1].score = racing[1].score + settings.survivor_points end
  if #racing <= 1 then race:finish() end
end

function timers.recover(car) car.is_ghost = false end

on.power_hit = hurt
on.respawn = hurt

function on.crash(car, other, speed, culprit)
  if other and culprit == other and speed >= settings.ram_speed and not car.is_shielded then
    hurt(car, other)
  end
end

-- A bot fights for as much of the time as it dares, and otherwise just drives about.
local function draw_moods()
  for _, car in ipairs(race.racing) do car.is_keen = math.random() < 0.1 + 0.9 * car.daring ^ 2 end
end

on.start = draw_moods
mode.every(4, draw_moods)

-- Near and slow.
local function easiest_prey(car)
  local prey, least = nil, math.huge
  for _, other in ipairs(race.racing) do
    local effort = car:distance_to(other) + 3 * other.speed + 20 * other.lives
    if other ~= car and not other.is_ghost and effort < least then prey, least = other, effort end
  end
  return prey
end

function on.think(car)
  local box = not car.item and car:nearest_item_box()
  local prey = easiest_prey(car)
  if not car.is_keen or not prey then
    local angle = race.time * 0.6 + car.seat
    local stride = 30 * car.daring -- a timid one dawdles, and is easy prey
    car:drive_to { x = car.x + stride * math.cos(angle), y = car.y + stride * math.sin(angle) }
  elseif box then
    car:drive_to(box)
  else
    car:ram(prey)
  end
end
