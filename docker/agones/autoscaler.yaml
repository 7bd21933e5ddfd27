# Keeps two spare servers beyond those in use, so that any server's races have somewhere to go.
# A Counter policy would count servers in use as removable, and delete each spare that it made.
apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: hookline
spec:
  fleetName: hookline
  policy:
    type: Buffer
    buffer: { bufferSize: 2, maxReplicas: 100 }
