# docs/fleets.md says how to make the secret that this needs.
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: hookline
spec:
  replicas: 1
  scheduling: Packed
  template:
    spec:
      ports:
        - { name: game, portPolicy: Dynamic, containerPort: 27600, protocol: UDP }
      health: { initialDelaySeconds: 5, periodSeconds: 5, failureThreshold: 3 }
      counters:
        players: { count: 0, capacity: 1000 }
      # An evicted server finishes its races first.
      eviction: { safe: Always }
      template:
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
                - { name: HOOKLINE_LOG_FORMAT, value: json }
                - { name: HOOKLINE_HTTP_BIND, value: 0.0.0.0 }
                - { name: HOOKLINE_THREADS, value: "1" }
                - { name: HOOKLINE_RECORDINGS_BUDGET, value: "5000" }
                - name: HOOKLINE_DATABASE
                  valueFrom: { secretKeyRef: { name: hookline, key: database } }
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
                # Clients pin a key to an address and port, which servers take over from each other.
                - { name: secret, mountPath: /data/server.key, subPath: server.key, readOnly: true }
          volumes:
            - { name: data, emptyDir: {} }
            - { name: secret, secret: { secretName: hookline, defaultMode: 0440 } }
