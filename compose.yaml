# PostgreSQL, and a server with several workers, for a proxy with HTTPS on the same machine. See docs/deploy.md.
name: bioqa

services:
  database:
    image: pgvector/pgvector:pg18
    restart: unless-stopped
    command: [postgres, -c, shared_buffers=1GB, -c, maintenance_work_mem=1GB]
    shm_size: 2gb
    environment:
      POSTGRES_USER: bioqa
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD:?Put DATABASE_PASSWORD in .env}
    volumes:
      - database:/var/lib/postgresql
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=bioqa]
      interval: 5s
      start_period: 1m

  server:
    build: .
    restart: unless-stopped
    init: true
    stop_grace_period: 20s
    depends_on:
      database:
        condition: service_healthy
    environment:
      BIOQA_DATABASE_URL: postgresql://bioqa@database/bioqa
      PGPASSWORD: ${DATABASE_PASSWORD:?Put DATABASE_PASSWORD in .env}  # Outside the address, it needs no escaping.
      BIOQA_OWNER_AUTH: ${BIOQA_OWNER_AUTH:?Put BIOQA_OWNER_AUTH=user:password in .env}
      BIOQA_WORKERS: ${BIOQA_WORKERS:-2}
      BIOQA_AUTH: ${BIOQA_AUTH:-}
      BIOQA_SECRET_KEY: ${BIOQA_SECRET_KEY:-}
      BIOQA_ROOT_PATH: ${BIOQA_ROOT_PATH:-}
      BIOQA_PUBLIC_URL: ${BIOQA_PUBLIC_URL:-}
      FORWARDED_ALLOW_IPS: 172.29.86.0/24  # The proxy's requests arrive from the network below.
    ports:
      - 127.0.0.1:7860:7860
    volumes:
      - type: bind
        source: ${CORPUS:-./corpus}
        target: /corpus
        bind:
          create_host_path: false  # A mistyped path would be an empty corpus.
      - models:/data

networks:
  default:
    ipam:
      config:
        - subnet: 172.29.86.0/24

volumes:
  database:
  models:
