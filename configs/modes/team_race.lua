-- A race between two teams. A car earns a point, and one more for each car that is behind it.

mode.layout = "circuit"
mode.teams = { "Red", "Blue" }
mode.team = { points = { label = "Points" }, best_place = 0 }
mode.team_ranking = { "points", "-best_place" }

-- A team that is a car short has its points scaled up, so that an odd field is fair.
local function count_points()
  local field = #race.cars
  for _, team in ipairs(race.teams) do
    local cars, points = team.cars, 0
    for _, car in ipairs(cars) do points = points + field + 1 - car.place end
    team.points = math.floor(points * math.ceil(field / 2) / math.max(#cars, 1) + 0.5)
    team.best_place = cars[1] and cars[1].place or field + 1
  end
end

function on.start()
  for _, car in ipairs(race.cars) do car:say("You race for " .. car.team.name) end
end

mode.every(0.5, count_points)
on.ending = count_points
