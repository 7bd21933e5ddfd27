# `kubectl create -f` this for the address of a server with room, the busy ones first.
apiVersion: allocation.agones.dev/v1
kind: GameServerAllocation
spec:
  # When packed, the priorities would only break ties within a node.
  scheduling: Distributed
  priorities:
    - { type: Counter, key: players, order: Ascending } # of the places left
  selectors:
    - gameServerState: Allocated
      matchLabels: { agones.dev/fleet: hookline }
      counters:
        players: { minAvailable: 16 }
    - gameServerState: Ready
      matchLabels: { agones.dev/fleet: hookline }
