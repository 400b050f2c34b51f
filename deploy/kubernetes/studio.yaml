# One pod: the studio's database is a file.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: studio
spec:
  serviceName: studio
  replicas: 1
  selector:
    matchLabels: { app: studio }
  template:
    metadata:
      labels: { app: studio }
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "3000"
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        fsGroup: 1000
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: studio
          image: behavior-studio
          args: [start]
          envFrom:
            - secretRef: { name: studio-models, optional: true }
            - secretRef: { name: studio-metrics, optional: true }
          ports:
            - { name: http, containerPort: 3000 }
          resources:
            requests: { cpu: 500m, memory: 1Gi }
            limits: { memory: 2Gi }
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
          startupProbe:
            httpGet: { path: /api/health, port: http }
            periodSeconds: 2
            failureThreshold: 60
          readinessProbe:
            httpGet: { path: /api/health, port: http }
            timeoutSeconds: 5
          livenessProbe:
            httpGet: { path: /api/health, port: http }
            timeoutSeconds: 5
            failureThreshold: 6
          volumeMounts:
            - { name: data, mountPath: /data }
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: { storage: 10Gi }
---
apiVersion: v1
kind: Service
metadata:
  name: studio
spec:
  selector: { app: studio }
  ports:
    - { name: http, port: 3000, targetPort: http }
