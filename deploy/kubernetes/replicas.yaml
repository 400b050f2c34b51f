# Each pod has a volume that outlives it, for the last release, and for escalations while Redis is down.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: replica
spec:
  serviceName: gateway
  podManagementPolicy: Parallel
  selector:
    matchLabels: { app: replica }
  template:
    metadata:
      labels: { app: replica }
      # The scrape job has to send STUDIO_METRICS_KEY as its bearer token.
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
      # 5 s for the endpoint to be removed, 20 s for the last replies, and the rest to send what is waiting.
      terminationGracePeriodSeconds: 45
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: { app: replica }
      containers:
        - name: replica
          image: behavior-studio
          args: [serve, --from, "http://studio:3000", --drain, "5"]
          envFrom:
            - secretRef: { name: replica-keys }
            - secretRef: { name: studio-models, optional: true }
            - secretRef: { name: studio-metrics, optional: true }
          env:
            - name: STUDIO_REDIS_PASSWORD
              valueFrom:
                secretKeyRef: { name: replica-keys, key: STUDIO_REDIS_PASSWORD }
            - name: STUDIO_REDIS_URL
              value: redis://:$(STUDIO_REDIS_PASSWORD)@redis:6379
          ports:
            - { name: http, containerPort: 3000 }
          resources:
            requests: { cpu: "1", memory: 768Mi }
            limits: { memory: 1536Mi }
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
          startupProbe:
            httpGet: { path: /api/health, port: http }
            periodSeconds: 2
            failureThreshold: 150
          readinessProbe:
            httpGet: { path: /api/ready, port: http }
            periodSeconds: 2
            timeoutSeconds: 3
          livenessProbe:
            httpGet: { path: /api/health, port: http }
            timeoutSeconds: 5
          volumeMounts:
            - { name: data, mountPath: /data }
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: { storage: 1Gi }
---
apiVersion: v1
kind: Service
metadata:
  name: gateway
spec:
  selector: { app: replica }
  ports:
    - { name: http, port: 80, targetPort: http }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: replica
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: StatefulSet, name: replica }
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: { type: Utilization, averageUtilization: 60 }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: replica
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app: replica }
