---@meta
-- What a mode's script can use, for editors. scripts.md explains it all.

---@alias Value number|boolean|Car|Team|Entity|Zone|nil
---@alias Place Thing|{ x: number, y: number, height: number? }

---@class Counter
---@field label string
---@field start? number
---@field style? "number"|"meter"|"pips"|"time"|"countdown"|"multiplier"
---@field max? number For a meter, pips or a multiplier
---@field public public? boolean For a car's: its rivals see it too

---@class EntityKind
---@field shape? "box"|"ball"|"barrel"|"flag"|"gem"
---@field size? number|number[] Metres, or a width, a height and a length
---@field colour? integer 0xRRGGBB
---@field mass? number Kilograms; it makes a loose body
---@field bounce? number From 0 to 1
---@field drag? number The share of its speed that it loses in a second
---@field reach? number Metres at which a car touches one without mass

---@class Mode
---@field layout "road"|"circuit"|"endless"|"arena"
---@field race table<string, Value|Counter>
---@field team table<string, Value|Counter>
---@field car table<string, Value|Counter>
---@field entity table<string, Value>
---@field ranking string[] Variables, with "-" for lowest first, or course, survival, finished, best_lap
---@field teams (string|{ name: string, colour: integer? })[]
---@field team_ranking string[]
---@field zones string[] That a track must have
---@field entities table<string, EntityKind>
---@field slipstream boolean
---@field every fun(seconds: number, handler: fun())
mode = {}

---Lays the host's settings over these defaults.
---@generic T: table
---@param defaults T
---@return T
function mode.settings(defaults) return defaults end

---@type table<string, fun(subject: any)>
timers = {}

---@class Handlers
---@field start fun() As the countdown begins
---@field go fun()
---@field tick fun()
---@field ending fun() In the last tick
---@field think fun(car: Car) Four times a second, to set its bot's goal
---@field enter fun(thing: Car|Entity, zone: Zone)
---@field leave fun(thing: Car|Entity, zone: Zone)
---@field touch fun(car: Car, entity: Entity)
---@field lap fun(car: Car, laps: integer) After each lap but the last
---@field finish fun(car: Car)
---@field out fun(car: Car)
---@field respawn fun(car: Car)
---@field crash fun(car: Car, other: Car?, speed: number, culprit: Car?)
---@field power_used fun(car: Car, item: string)
---@field power_hit fun(car: Car, attacker: Car?, item: string)
---@field knockback fun(car: Car, attacker: Car?)
---@field shielded fun(car: Car, attacker: Car?)
---@field [string] fun(car: Car) Any other event
on = {}

---@class Race
---@field time number Seconds from "go"
---@field time_limit number
---@field laps integer
---@field lap_length number
---@field track string
---@field cars Car[] By seat
---@field standings Car[] By place
---@field racing Car[] By place
---@field teams Team[]
---@field zone fun(self: Race, name: string): Zone
---@field zones fun(self: Race, name: string?): Zone[]
---@field entities fun(self: Race, kind: string?): Entity[]
---@field spawn fun(self: Race, kind: string, place: Place): Entity
---@field say fun(self: Race, text: string)
---@field after fun(self: Race, seconds: number, timer: string, subject: Value)
---@field cancel fun(self: Race, timer: string, subject: Value)
---@field line_up fun(self: Race, cars: Car[]?)
---@field finish fun(self: Race)
---@field [string] any The variables of mode.race
race = {}

---@class Thing
---@field x number East
---@field y number North
---@field height number
---@field vx number
---@field vy number
---@field speed number
---@field is_car boolean
---@field distance_to fun(self: Thing, place: Place): number
---@field is_in fun(self: Thing, zone: Zone|string): boolean
---@field nearest fun(self: Thing, places: Place[]): any

---@class Car: Thing
---@field name string
---@field seat integer From 1
---@field vehicle string
---@field is_bot boolean
---@field daring number Its bot's, from 0 to 1
---@field place integer
---@field laps integer Done
---@field distance number Along the course
---@field best_lap number?
---@field lap_started number
---@field finish_time number?
---@field respawns integer
---@field throttle number From -1 to 1
---@field drift number From 0 to 1
---@field is_racing boolean
---@field is_out boolean
---@field is_airborne boolean
---@field is_swinging boolean
---@field is_shielded boolean
---@field is_in_drift_zone boolean
---@field is_ghost boolean Can be set
---@field team Team Can be set
---@field pace number Can be set, from 0.05 to 3
---@field grip number Can be set, from 0.1 to 3
---@field item string? Can be set
---@field apply fun(self: Car, item: string)
---@field hold fun(self: Car, seconds: number)
---@field respawn fun(self: Car)
---@field move_to fun(self: Car, place: Place, facing: Place?) Only in an arena
---@field eliminate fun(self: Car)
---@field finish fun(self: Car)
---@field say fun(self: Car, text: string)
---@field drive_to fun(self: Car, place: Place)
---@field stop_at fun(self: Car, place: Place)
---@field ram fun(self: Car, place: Place)
---@field push fun(self: Car, entity: Entity, toward: Place)
---@field drive_on fun(self: Car)
---@field nearest_rival fun(self: Car): Car?
---@field nearest_item_box fun(self: Car): Place?
---@field [string] any The variables of mode.car

---@class Team
---@field name string
---@field number integer From 1
---@field place integer
---@field cars Car[] By place
---@field say fun(self: Team, text: string)
---@field [string] any The variables of mode.team

---@class Entity: Thing
---@field exists boolean
---@field kind string
---@field team Team? Can be set
---@field carrier Car? Can be set
---@field move_to fun(self: Entity, place: Place)
---@field push fun(self: Entity, vx: number, vy: number, up: number?)
---@field remove fun(self: Entity)
---@field [string] any The variables of mode.entity

---@class Zone: Thing
---@field name string
