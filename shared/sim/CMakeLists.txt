hookline_library(sim
  course.cpp results.cpp route.cpp setup.cpp simulation.cpp state.cpp state_checks.cpp
  ai/arena_driver.cpp ai/arena_map.cpp ai/driver.cpp ai/goals.cpp ai/guide.cpp ai/hunter.cpp
  ai/stunts.cpp ai/tactics.cpp
  mechanics/combat.cpp mechanics/grapple.cpp mechanics/impacts.cpp mechanics/laps.cpp
  mechanics/pads.cpp mechanics/pickups.cpp mechanics/rails.cpp mechanics/respawn.cpp
  mechanics/slipstream.cpp
  modes/ending.cpp modes/outline.cpp modes/standings.cpp
  physics/chassis.cpp physics/contacts.cpp physics/hull.cpp physics/motion.cpp physics/patch.cpp physics/probes.cpp
  physics/props.cpp physics/scenery.cpp physics/solver.cpp
  script/car_members.cpp script/declarations.cpp script/freezing.cpp script/handles.cpp
  script/library.cpp script/race_members.cpp script/sandbox.cpp
  world/entities.cpp world/movers.cpp
  powers/effects.cpp powers/projectiles.cpp
  vehicles/driving.cpp vehicles/suspension.cpp vehicles/tyres.cpp
  PUBLIC hookline_track
  PRIVATE hookline_bullet hookline_lua)

hookline_registry(hookline_sim VehicleModel vehicle_models vehicles model kart buggy drifter courier rocket)
hookline_registry(hookline_sim PowerKind power_kinds powers kind buff blast curse missile trap)
hookline_registry(hookline_sim ModeRules mode_rules modes rules race delivery drift rocket script)

# In a file as large as this library's, GCC would stop inlining before it reached the vectors' sums.
target_compile_options(hookline_sim PRIVATE
  "$<$<CXX_COMPILER_ID:GNU>:--param=inline-unit-growth=200;--param=max-inline-insns-auto=100;--param=max-inline-insns-single=300>")
