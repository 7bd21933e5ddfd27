# docs/fleets.md says how to make the secret that this needs.
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: hookline
spec:
  replicas: 2
  scheduling: Packed
  template:
    spec:
      ports:
        - { name: game, portPolicy: Dynamic, containerPort: 27600, protocol: UDP }
        - { name: web, portPolicy: Dynamic, containerPort: 27680, protocol: TCP }
      health: { initialDelaySeconds: 5, periodSeconds: 5, failureThreshold: 3 }
      counters:
        players: { count: 0, capacity: 1000 }
      # An evicted server moves its races first, or finishes those that no other can take.
      eviction: { safe: Always }
      template:
        metadata:
          labels: { app: hookline }
        spec:
          terminationGracePeriodSeconds: 600
          # Or a Service named hookline would set HOOKLINE_PORT.
          enableServiceLinks: false
          securityContext: { fsGroup: 10001 }
          containers:
            - name: hookline
              image: hookline # as pushed to your registry
              env:
                - { name: HOOKLINE_AGONES, value: "true" }
                - { name: HOOKLINE_ADVERTISE, value: agones }
                - { name: HOOKLINE_MAX_CONNECTIONS, value: "1000" }
                - { name: HOOKLINE_LOG_FORMAT, value: json }
                - { name: HOOKLINE_HTTP_BIND, value: 0.0.0.0 }
                - { name: HOOKLINE_THREADS, value: "1" }
                - { name: HOOKLINE_RECORDINGS_BUDGET, value: "5000" }
                - name: HOOKLINE_DATABASE
                  valueFrom: { secretKeyRef: { name: hookline, key: database } }
              readinessProbe:
                httpGet: { path: /readyz, port: 27600 }
                periodSeconds: 2
              resources:
                requests: { cpu: 500m, memory: 256Mi }
                limits: { memory: 1Gi }
              securityContext:
                runAsNonRoot: true
                readOnlyRootFilesystem: true
                allowPrivilegeEscalation: false
                capabilities: { drop: [ALL] }
              volumeMounts:
                - { name: data, mountPath: /data }
                # Servers with one key and one database are a fleet.
                - { name: secret, mountPath: /data/server.key, subPath: server.key, readOnly: true }
          volumes:
            - { name: data, emptyDir: {} }
            - { name: secret, secret: { secretName: hookline, defaultMode: 0440 } }
