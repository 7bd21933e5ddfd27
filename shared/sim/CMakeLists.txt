hookline_library(sim
  course.cpp results.cpp route.cpp setup.cpp simulation.cpp state.cpp
  ai/driver.cpp ai/guide.cpp ai/hunter.cpp ai/stunts.cpp ai/tactics.cpp
  mechanics/combat.cpp mechanics/drift_zones.cpp mechanics/ending.cpp mechanics/grapple.cpp
  mechanics/impacts.cpp mechanics/laps.cpp mechanics/pickups.cpp mechanics/rails.cpp
  mechanics/respawn.cpp mechanics/slipstream.cpp
  physics/chassis.cpp physics/contacts.cpp physics/hull.cpp physics/motion.cpp physics/patch.cpp physics/probes.cpp
  physics/scenery.cpp physics/solver.cpp
  powers/effects.cpp powers/projectiles.cpp
  vehicles/driving.cpp vehicles/suspension.cpp vehicles/tyres.cpp
  PUBLIC hookline_track
  PRIVATE hookline_bullet)

hookline_registry(hookline_sim VehicleModel vehicle_models vehicles model kart buggy drifter courier rocket)
hookline_registry(hookline_sim PowerKind power_kinds powers kind buff blast curse missile trap)
hookline_registry(hookline_sim ModeRules mode_rules modes rules race delivery drift rocket)
