-- An item's hit, a fall or a hard ram costs a life. The last car with any has won.

local settings = mode.settings {
  lives = 3,
  ram_speed = 13, -- m/s of impact that cost a life; a swing on the rope gets there soonest
  recovery = 3,   -- s after losing a life in which no other can be lost
}

mode.layout = "arena"
mode.car = {
  lives = { start = settings.lives, label = "Lives", style = "pips", max = settings.lives, public = true },
  score = { label = "Hits", public = true },
  safe_until = 0,
}
mode.ranking = { "survival", "lives", "score" }

local function hurt(car, attacker)
  if race.time < car.safe_until or not car.is_racing then return end
  car.lives = car.lives - 1
  car.safe_until = race.time + settings.recovery
  if attacker and attacker ~= car then
    attacker.score = attacker.score + 1
    attacker:say("You hit " .. car.name)
  end
  if car.lives > 0 then
    car.is_ghost = true
    race:after(settings.recovery, "recover", car)
    return
  end
  car:eliminate()
  race:say(car.name .. " is out")
  if #race.racing <= 1 then race:finish() end
end

function timers.recover(car) car.is_ghost = false end

on.power_hit = hurt
on.respawn = hurt

function on.crash(car, other, speed, culprit)
  if other and culprit == other and speed >= settings.ram_speed and not car.is_shielded then
    hurt(car, other)
  end
end

function on.think(car)
  local box = not car.item and car:nearest_item_box()
  local rival = car:nearest_rival()
  if box then
    car:drive_to(box)
  elseif rival then
    car:ram(rival)
  end
end
