# Several workers on PostgreSQL and Valkey, for a TLS proxy on this machine to stand in front of.
# Set POSTGRES_PASSWORD (letters and digits) and HEARTS_PUBLIC_URL in a file named .env.
services:
  hearts:
    build: .
    restart: unless-stopped
    ports: ["127.0.0.1:8000:8000"]
    environment:
      HEARTS_DATABASE: postgresql://hearts:${POSTGRES_PASSWORD:?set it in .env}@postgres/hearts
      HEARTS_BROKER: redis://valkey
      HEARTS_WORKERS: ${HEARTS_WORKERS:-2}
      HEARTS_PUBLIC_URL: ${HEARTS_PUBLIC_URL:-}
      # The published port is on loopback, and its callers come from Docker's own network.
      HEARTS_TRUSTED_PROXIES: 172.16.0.0/12,192.168.0.0/16
      HEARTS_LOG_FORMAT: json
      HEARTS_TIME_ZONE: ${HEARTS_TIME_ZONE:-}
      HEARTS_METRICS_TOKEN: ${HEARTS_METRICS_TOKEN:-}
      HEARTS_BACKUP_FOLDER: /data/backups
    volumes: ["backups:/data"]
    depends_on:
      postgres: { condition: service_healthy }
      valkey: { condition: service_started }

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: hearts
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes: ["games:/var/lib/postgresql/data"]
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "hearts"]
      interval: 2s
      retries: 30

  valkey:
    image: valkey/valkey:8
    restart: unless-stopped
    command: ["valkey-server", "--save", ""]

volumes:
  games:
  backups:
