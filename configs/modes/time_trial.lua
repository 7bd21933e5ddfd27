-- Cars pass through each other and take nothing from boxes. The best single lap wins.

local settings = mode.settings {
  item = "turbo", -- each lap begins with one; "" for none
}

mode.layout = "circuit"
mode.slipstream = false
mode.race = { fastest = { label = "Fastest lap", style = "time" } }
mode.ranking = { "best_lap", "course" }

local function equip(car)
  if settings.item ~= "" then car.item = settings.item end
end

function on.start()
  for _, car in ipairs(race.cars) do
    car.is_ghost = true
    equip(car)
  end
end

local function note_lap(car)
  if car.best_lap and (race.fastest == 0 or car.best_lap < race.fastest) then
    race.fastest = car.best_lap
    race:say(string.format("Fastest lap: %s, %.2f s", car.name, car.best_lap))
  end
end

function on.lap(car)
  note_lap(car)
  equip(car)
end

on.finish = note_lap
