hookline_library(bot bot.cpp PUBLIC hookline_client)
hookline_program(hookline-bot main.cpp swarm.cpp swarm_report.cpp LINK hookline_bot hookline_cli hookline_results)
