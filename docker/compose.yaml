# Copy example.env to .env, fill it in, and run in this folder: docker compose up --detach --build
name: rephrain

x-service: &service
  restart: unless-stopped
  logging:
    driver: local

x-urls: &urls
  DATABASE_URL: postgresql://rephrain:${POSTGRES_PASSWORD:?set it in docker/.env}@postgres:5432/rephrain
  REDIS_URL: redis://:${REDIS_PASSWORD:?set it in docker/.env}@redis:6379/0

x-rephrain: &rephrain
  <<: *service
  build:
    context: ..
    dockerfile: docker/Dockerfile
    args:
      TORCH_INDEX: ${TORCH_INDEX:-}
  env_file: .env
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  stop_grace_period: 30s

x-background: &background
  <<: *rephrain
  environment:
    <<: *urls
    # Only the site needs these.
    REPHRAIN_SECRET_KEY: ""
    REPHRAIN_METRICS_TOKEN: ""
  depends_on:
    # The site migrates the database and downloads the models.
    web:
      condition: service_healthy

x-background-check: &background-check
  interval: 1m
  timeout: 30s
  start_period: 1m

services:
  web:
    <<: *rephrain
    command: [rephrain, serve, --host, 0.0.0.0, --port, "8000"]
    environment:
      <<: *urls
      REPHRAIN_URL: ${REPHRAIN_URL:?set it in docker/.env}
      REPHRAIN_SECRET_KEY: ${REPHRAIN_SECRET_KEY:?set it in docker/.env}
    ports:
      - 127.0.0.1:${WEB_PORT:-8000}:8000
    volumes:
      - data:/data
      - models:/models
    depends_on:
      postgres:
        condition: service_healthy
      redis:
        condition: service_healthy
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as web; web.urlopen('http://127.0.0.1:8000/readyz', timeout=5)"]
      interval: 10s
      timeout: 10s
      # The first start downloads and converts the models.
      start_period: 30m

  worker:
    <<: *background
    command: [rephrain, worker]
    # The default is 1024, so on busy cores the site and the database go first.
    cpu_shares: 128
    volumes:
      - models:/models
    healthcheck:
      <<: *background-check
      test: [CMD, rephrain, manage, is_running, worker]

  sweeper:
    <<: *background
    command: [rephrain, sweeper]
    healthcheck:
      <<: *background-check
      test: [CMD, rephrain, manage, is_running, sweeper]

  postgres:
    <<: *service
    image: postgres:17
    environment:
      POSTGRES_USER: rephrain
      POSTGRES_DB: rephrain
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in docker/.env}
    shm_size: 256mb
    stop_grace_period: 1m
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # By TCP, because the server that sets up a new volume answers on its socket before it is done.
      test: [CMD, pg_isready, --host, 127.0.0.1, --port, "5432", --username, rephrain]
      interval: 5s
      timeout: 5s
      start_period: 1m

  redis:
    <<: *service
    image: redis:7
    # It holds only wake-up calls and counts of API calls, so it keeps nothing on disk.
    command: [redis-server, --port, "6379", --save, "", --requirepass, "${REDIS_PASSWORD:?set it in docker/.env}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?set it in docker/.env}
    healthcheck:
      test: [CMD, redis-cli, -e, -p, "6379", ping]
      interval: 5s
      timeout: 5s

networks:
  default:
    ipam:
      config:
        # Fixed, so that REPHRAIN_TRUSTED_PROXIES can name the gateway, through which a proxy on the host arrives.
        - subnet: 172.30.87.0/24
          gateway: 172.30.87.1

volumes:
  database:
  data:
  models:
