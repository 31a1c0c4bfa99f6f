# The many-machine layout, on one host. See docs/operations.md.
#
#   export POSTGRES_PASSWORD=$(openssl rand -hex 16) LAZARUS_AUDIT_KEY=$(openssl rand -hex 32)
#   docker compose run --rm worker keys create ops --role admin
#   docker compose up --detach
name: lazarus

x-lazarus: &lazarus
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 30s
  environment:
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
  service:
    <<: *lazarus
    deploy: { replicas: 2 }
    # A port for each replica; put your load balancer, with TLS, in front of them.
    ports: ["127.0.0.1:8000-8001:8000"]

  worker:
    <<: *lazarus
    command: [worker]
    deploy: { replicas: 2 }
    healthcheck: { disable: true }

  shipper:
    <<: *lazarus
    command: [audit, ship, "${AUDIT_DESTINATION:-/files/audit}", --follow]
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
