# `kubectl create -f` this for the address of a server with room, the busy ones first.
apiVersion: allocation.agones.dev/v1
kind: GameServerAllocation
spec:
  selectors:
    - gameServerState: Allocated
      matchLabels: { agones.dev/fleet: hookline }
      counters:
        players: { minAvailable: 16 }
    - gameServerState: Ready
      matchLabels: { agones.dev/fleet: hookline }
