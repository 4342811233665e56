# Wenmai for a lab. Copy example.env to .env first; docs/deployment.md has the steps.
name: wenmai

x-wenmai: &wenmai
  build:
    context: ..
    dockerfile: docker/Dockerfile
  init: true
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  env_file:
    - path: .env
      required: false
  environment:
    DATABASE_URL: postgres://wenmai:${POSTGRES_PASSWORD:?Set it in docker/.env}@postgres/wenmai
    CELERY_BROKER_URL: redis://:${REDIS_PASSWORD:?Set it in docker/.env}@redis/0
  volumes:
    - home:/data
    - encoders:/encoders

x-background: &background
  <<: *wenmai
  cpu_shares: 256 # pages stay quick while an encoder takes every core
  depends_on:
    web: { condition: service_healthy } # it migrates the database
  healthcheck:
    test: [CMD, wenmai, alive]
    interval: 60s
    timeout: 30s
    start_period: 120s

services:
  web:
    <<: *wenmai
    command: [web, --host, 0.0.0.0, --port, "8000"]
    ports: ["${WENMAI_LISTEN:-127.0.0.1:8000}:8000"]
    volumes:
      - home:/data
      - backups:/backups
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_healthy }
    healthcheck:
      # Docker passes the host's HTTP_PROXY on, and no proxy can reach this address.
      test:
        - CMD
        - python
        - -c
        - >-
          from urllib.request import ProxyHandler, build_opener;
          build_opener(ProxyHandler({})).open("http://127.0.0.1:8000/healthz")
      interval: 10s
      timeout: 5s
      start_period: 300s

  files:
    <<: *background
    command: [worker, --queues, files]

  predict:
    <<: *background
    command: [worker, --queues, predict]

  train:
    <<: *background
    command: [worker, --queues, train]

  ask:
    <<: *background
    command: [worker, --queues, ask]

  scheduler:
    <<: *background
    command: [scheduler]

  postgres:
    image: postgres:17
    restart: unless-stopped
    shm_size: 256m
    environment:
      POSTGRES_USER: wenmai
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP: while it sets a new database up, it answers on its socket alone.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, wenmai]
      interval: 5s
      start_period: 60s

  redis:
    image: redis:7
    restart: unless-stopped
    # It keeps nothing: the scheduler sends again whatever it loses.
    command: [redis-server, --save, "", --requirepass, "${REDIS_PASSWORD}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD}
    healthcheck:
      test: [CMD, redis-cli, -e, ping]
      interval: 5s

volumes:
  backups:
  database:
  encoders:
  home:
