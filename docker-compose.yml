# Hexcrawl with PostgreSQL and Redis: `docker compose up`. See docs/hosting.md.
name: hexcrawl

x-hexcrawl: &hexcrawl
  build: .
  init: true
  restart: unless-stopped
  environment:
    DATABASE_URL: postgres://hexcrawl:${POSTGRES_PASSWORD:-hexcrawl}@postgres/hexcrawl
    REDIS_URL: redis://redis:6379/0
    PUBLIC_URL: ${PUBLIC_URL:-}
    FORWARDED_ALLOW_IPS: ${FORWARDED_ALLOW_IPS:-127.0.0.1}
    HEXCRAWL_OPEN_SIGN_UP: ${HEXCRAWL_OPEN_SIGN_UP:-false}
    HEXCRAWL_WEBHOOKS_ALLOW: ${HEXCRAWL_WEBHOOKS_ALLOW:-}
  volumes:
    - data:/data # holds the secret key, which the first process to start makes
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_healthy

services:
  web:
    <<: *hexcrawl
    command: [hexcrawl, serve, --host, 0.0.0.0]
    ports:
      - ${HEXCRAWL_LISTEN:-8000}:8000
    healthcheck:
      test: [CMD, python, -c, "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 15s
      start_period: 30s

  worker:
    <<: *hexcrawl
    command: [hexcrawl, worker]

  postgres:
    image: postgres:17-alpine
    restart: unless-stopped
    environment:
      POSTGRES_USER: hexcrawl
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-hexcrawl}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, hexcrawl]
      interval: 5s
      start_period: 30s

  redis:
    image: redis:7-alpine
    restart: unless-stopped
    command: [redis-server, --save, ""] # it carries only hints: orders and feeds are in PostgreSQL
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  data:
  postgres:
