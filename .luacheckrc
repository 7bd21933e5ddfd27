std = "lua54"
globals = { "mode", "on", "race", "timers" }
