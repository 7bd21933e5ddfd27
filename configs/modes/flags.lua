-- Capture the flag. A carrier is slower, and drops the flag when struck or rammed.

local settings = mode.settings {
  captures = 3,       -- that win
  carrier_pace = 0.9, -- times the speed and acceleration of other cars
  ram_speed = 5,      -- m/s of impact that knock a flag loose
  return_time = 10,   -- s for which a dropped flag lies before it goes home
}

local BASES = { "red_base", "blue_base" }

mode.layout = "arena"
mode.zones = BASES
mode.teams = { "Red", "Blue" }
mode.team = { captures = { label = "Flags" }, flag = false }
mode.team_ranking = { "captures" }
mode.car = { score = { label = "Captures", public = true }, rescues = 0, flag = false, is_keen = true }
mode.ranking = { "score", "rescues" }
mode.entities = { flag = { shape = "flag", size = { 1.6, 3.5, 1.6 }, reach = 3.5 } }
mode.entity = { is_home = true }

local function base_of(team) return race:zone(BASES[team.number]) end

local function let_go(car)
  local flag = car.flag
  flag.carrier = nil
  car.flag = false
  car.pace = 1
  return flag
end

local function send_home(flag)
  race:cancel("send_home", flag)
  flag:move_to(base_of(flag.team))
  flag.is_home = true
end

timers.send_home = send_home

function on.start()
  for _, team in ipairs(race.teams) do
    team.flag = race:spawn("flag", base_of(team))
    team.flag.team = team
  end
end

local function capture(car)
  send_home(let_go(car))
  car.score = car.score + 1
  car.team.captures = car.team.captures + 1
  race:say(car.name .. " scores for " .. car.team.name)
  if car.team.captures >= settings.captures then race:finish() end
end

function on.touch(car, flag)
  if flag.carrier then return end
  if flag.team ~= car.team then
    race:cancel("send_home", flag)
    flag.carrier, flag.is_home = car, false
    car.flag, car.pace = flag, settings.carrier_pace
    race:say(car.name .. " has the " .. flag.team.name .. " flag")
    if car:is_in(base_of(car.team)) then capture(car) end
  elseif not flag.is_home then
    send_home(flag)
    car.rescues = car.rescues + 1
    race:say(car.name .. " rescues the " .. flag.team.name .. " flag")
  end
end

function on.enter(thing, zone)
  if thing.is_car and thing.flag and zone == base_of(thing.team) then capture(thing) end
end

local function drop(car)
  if not car.flag then return end
  race:after(settings.return_time, "send_home", let_go(car))
  race:say(car.name .. " drops the flag")
end

on.power_hit = drop

function on.crash(car, other, speed)
  if other and other.team ~= car.team and speed >= settings.ram_speed and not car.is_shielded then
    drop(car)
  end
end

-- Otherwise a respawn would be the quickest way home.
function on.respawn(car)
  if car.flag then send_home(let_go(car)) end
end

-- A bot goes for the other team's flag for as much of the time as it dares.
mode.every(4, function()
  for _, car in ipairs(race.cars) do car.is_keen = math.random() < 0.2 + 0.8 * car.daring end
end)

function on.think(car)
  local ours, theirs = car.team.flag, race.teams[3 - car.team.number].flag
  local is_nearest = ours:nearest(car.team.cars) == car
  if car.flag then
    car:drive_to(base_of(car.team))
  elseif not car.is_keen then
    car:drive_to(car:nearest_item_box() or base_of(car.team))
  elseif ours.carrier and (is_nearest or theirs.carrier or car:distance_to(ours) < 50) then
    car:ram(ours.carrier)
  elseif not ours.is_home and not ours.carrier and (is_nearest or theirs.carrier) then
    car:drive_to(ours)
  elseif not theirs.carrier then
    car:drive_to(theirs)
  else
    car:ram(car:nearest_rival() or base_of(car.team))
  end
end
