# Belay on PostgreSQL:  docker compose up -d
# Belay on Citus:       docker compose --profile citus up -d belay-citus
# Both need POSTGRES_PASSWORD, from the environment or from .env. See docs/deploy.md.
name: belay

x-password: &password ${POSTGRES_PASSWORD:?choose one, as docs/deploy.md shows}

x-settings: &settings # Not in DATABASE_URL, where it would have to be percent-encoded.
  PGPASSWORD: *password
  # These are passed on only if they are set.
  BELAY_PUBLIC_URL:
  BELAY_PROXIES:
  BELAY_LOG_LEVEL:
  BELAY_OIDC_ISSUER:
  BELAY_OIDC_CLIENT_ID:
  BELAY_OIDC_CLIENT_SECRET:
  BELAY_OIDC_LABEL:

x-belay: &belay
  build: .
  restart: unless-stopped
  # Plain HTTP, so by default only a proxy on this machine reaches it.
  ports: ["${BELAY_PUBLISH:-127.0.0.1:4318}:4318"]
  stop_grace_period: 40s
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-database: &database
  restart: unless-stopped
  shm_size: 256m
  stop_grace_period: 60s
  environment:
    POSTGRES_USER: belay
    POSTGRES_PASSWORD: *password
    # Citus nodes log in to each other with this.
    PGPASSWORD: *password
  healthcheck:
    # Over TCP, since the server that sets up a new volume listens on a socket only.
    test: [CMD, pg_isready, --host=127.0.0.1, --username=belay]
    interval: 5s
    start_period: 60s

x-citus: &citus
  <<: *database
  profiles: [citus]
  image: citusdata/citus:14.1.0

services:
  belay:
    <<: *belay
    environment:
      <<: *settings
      DATABASE_URL: postgresql://belay@postgres/belay
    depends_on:
      postgres: { condition: service_healthy }

  postgres:
    <<: *database
    image: postgres:18
    volumes: ["postgres:/var/lib/postgresql"]

  belay-citus:
    <<: *belay
    profiles: [citus]
    environment: &on-citus
      <<: *settings
      DATABASE_URL: postgresql://belay@coordinator/belay
    depends_on:
      distribute: { condition: service_completed_successfully }

  coordinator:
    <<: *citus
    volumes: ["coordinator:/var/lib/postgresql"]

  worker1:
    <<: *citus
    volumes: ["worker1:/var/lib/postgresql"]

  worker2:
    <<: *citus
    volumes: ["worker2:/var/lib/postgresql"]

  # This and the next run at every start, and change nothing after the first.
  add-workers:
    profiles: [citus]
    image: citusdata/citus:14.1.0
    user: postgres
    environment:
      PGPASSWORD: *password
    command:
      - psql
      - postgresql://belay@coordinator/belay
      - --set=ON_ERROR_STOP=1
      - --command=SELECT citus_set_coordinator_host('coordinator', 5432)
      - --command=SELECT citus_add_node('worker1', 5432)
      - --command=SELECT citus_add_node('worker2', 5432)
    healthcheck: { disable: true }
    depends_on:
      coordinator: { condition: service_healthy }
      worker1: { condition: service_healthy }
      worker2: { condition: service_healthy }

  distribute:
    profiles: [citus]
    build: .
    command: [distribute]
    environment: *on-citus
    healthcheck: { disable: true }
    depends_on:
      add-workers: { condition: service_completed_successfully }

volumes:
  postgres:
  coordinator:
  worker1:
  worker2:
