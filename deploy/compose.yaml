# The studio on port 3000. With `--profile replicas`, also two replicas on Valkey, behind nginx on port 8080.
# docs/replicas.md has the steps, and the variables to put in deploy/.env.
name: behavior-studio

x-image: &image
  image: behavior-studio
  pull_policy: never
  restart: unless-stopped

x-shared: &shared
  OPENAI_BASE_URL: ${OPENAI_BASE_URL:-}
  OPENAI_API_KEY: ${OPENAI_API_KEY:-}
  STUDIO_CHAT_MODEL: ${STUDIO_CHAT_MODEL:-}
  STUDIO_METRICS_KEY: ${STUDIO_METRICS_KEY:-}

x-replica: &replica
  <<: *image
  profiles: [replicas]
  command: [serve, --from, "http://studio:3000"]
  environment:
    <<: *shared
    STUDIO_FROM_KEY: ${STUDIO_FROM_KEY:-}
    STUDIO_API_KEYS: ${STUDIO_API_KEYS:-}
    STUDIO_BUNDLE_KEY: ${STUDIO_BUNDLE_KEY:-}
    STUDIO_CONTINUITY_SECRET: ${STUDIO_CONTINUITY_SECRET:-}
    STUDIO_REDIS_URL: redis://:${STUDIO_REDIS_PASSWORD:-}@redis:6379
  networks: [default, redis]
  depends_on: [redis]
  stop_grace_period: 40s

services:
  studio:
    <<: *image
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    environment: *shared
    ports: ["127.0.0.1:3000:3000"]
    volumes: ["studio:/data"]

  replica-a:
    <<: *replica
    hostname: replica-a
    volumes: ["replica-a:/data"]

  replica-b:
    <<: *replica
    hostname: replica-b
    volumes: ["replica-b:/data"]

  redis:
    image: valkey/valkey:8-alpine
    profiles: [replicas]
    restart: unless-stopped
    # A waiting escalation has no expiry, so this policy never evicts one.
    command: >-
      valkey-server --requirepass "${STUDIO_REDIS_PASSWORD:-}" --appendonly yes
      --maxmemory 512mb --maxmemory-policy volatile-lru
    networks: [redis]
    volumes: ["redis:/data"]

  gateway:
    image: nginx:1.28-alpine
    profiles: [replicas]
    restart: unless-stopped
    depends_on: [replica-a, replica-b]
    ports: ["127.0.0.1:8080:8080"]
    volumes: ["./nginx.conf:/etc/nginx/conf.d/default.conf:ro"]

networks:
  redis:
    internal: true

volumes:
  studio:
  redis:
  replica-a:
  replica-b:
