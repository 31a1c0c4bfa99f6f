# The many-machine layout, on one host. See docs/operations.md.
#
#   export POSTGRES_PASSWORD=$(openssl rand -hex 16) LAZARUS_AUDIT_KEY=$(openssl rand -hex 32)
#   docker compose run --rm worker keys create ops --role admin
#   docker compose up --detach
#
# To ship the audit trail to a collector, also set AUDIT_DESTINATION and LAZARUS_AUDIT_COLLECTOR_TOKEN.
name: lazarus

x-lazarus: &lazarus
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 30s
  environment: &settings
    LAZARUS_DATABASE_URL: postgresql://lazarus:${POSTGRES_PASSWORD:?}@postgres/lazarus
    LAZARUS_QUEUE_URL: redis://redis
    LAZARUS_CHROMA_URL: http://chroma:8000
    LAZARUS_FILES_DIR: /files
    LAZARUS_AUDIT_KEY: ${LAZARUS_AUDIT_KEY:?}
    LAZARUS_AUDIT_CHECKPOINTS: /files/checkpoints.jsonl
  volumes:
    - files:/files
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }
    chroma: { condition: service_started }

services:
  # Two replicas; put your load balancer, with TLS, in front of them. Each is a service of its own,
  # because Compose does not reliably share a range of ports among the replicas of one.
  service:
    <<: *lazarus
    ports: ["127.0.0.1:8000:8000"]

  service-2:
    <<: *lazarus
    ports: ["127.0.0.1:8001:8000"]

  worker:
    <<: *lazarus
    command: [worker]
    deploy: { replicas: 2 }
    healthcheck: { disable: true }

  shipper:
    <<: *lazarus
    command: [audit, ship, "${AUDIT_DESTINATION:-/files/audit}", --follow]
    environment:
      <<: *settings
      LAZARUS_AUDIT_COLLECTOR_TOKEN: ${LAZARUS_AUDIT_COLLECTOR_TOKEN:-}
    healthcheck: { disable: true }

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: lazarus
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=lazarus]
      interval: 5s

  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --appendonly, "yes"]
    volumes:
      - redis:/data
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

  chroma:
    image: chromadb/chroma:1.5.9
    restart: unless-stopped
    volumes:
      - chroma:/data

volumes:
  files:
  postgres:
  redis:
  chroma:
