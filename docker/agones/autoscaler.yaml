# Keeps room for 500 more players.
apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: hookline
spec:
  fleetName: hookline
  policy:
    type: Counter
    counter: { key: players, bufferSize: 500, minCapacity: 1000, maxCapacity: 100000 }
