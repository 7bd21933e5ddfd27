# One address for players. Whichever server they reach sends them on to their room or race.
apiVersion: v1
kind: Service
metadata:
  name: hookline
spec:
  type: LoadBalancer
  # So that servers see the players' own addresses, for their limits, bans and ratings.
  externalTrafficPolicy: Local
  selector: { app: hookline }
  ports:
    - { name: game, port: 27600, protocol: UDP }
    - { name: web, port: 27680, protocol: TCP }
