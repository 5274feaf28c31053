# Hexcrawl with PostgreSQL and Redis: `docker compose up`. See docs/hosting.md.

x-lasting: &lasting
  restart: unless-stopped
  stop_grace_period: 60s
  logging:
    driver: local # which rotates its files

x-hexcrawl: &hexcrawl
  <<: *lasting
  build: .
  init: true
  cap_drop: [ALL]
  environment:
    DATABASE_URL: postgres://hexcrawl@postgres:5432/hexcrawl
    DATABASE_PASSWORD_FILE: /secrets/database-password
    REDIS_URL: redis://redis:6379/0
    PUBLIC_URL: ${PUBLIC_URL:-}
    FORWARDED_ALLOW_IPS: ${FORWARDED_ALLOW_IPS:-10.213.77.10}
    HEXCRAWL_HEARTBEAT_SECONDS: ${HEXCRAWL_HEARTBEAT_SECONDS:-}
    HEXCRAWL_LOG_REQUESTS: ${HEXCRAWL_LOG_REQUESTS:-}
    HEXCRAWL_OPEN_SIGN_UP: ${HEXCRAWL_OPEN_SIGN_UP:-false}
    HEXCRAWL_REQUESTS_A_MINUTE: ${HEXCRAWL_REQUESTS_A_MINUTE:-}
    HEXCRAWL_WEBHOOKS_ALLOW: ${HEXCRAWL_WEBHOOKS_ALLOW:-}
  volumes:
    - data:/data # holds Django's secret key, which the first process to start makes
    - secrets:/secrets:ro
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_healthy

services:
  web:
    <<: *hexcrawl
    ports:
      - ${HEXCRAWL_LISTEN:-8000}:8000
    networks: [default, proxy]
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - >-
          import http.client, sys;
          web = http.client.HTTPConnection('127.0.0.1:8000');
          web.request('GET', '/healthz');
          answer = web.getresponse();
          print(answer.read().decode());
          sys.exit(answer.status != 200)
      interval: 30s
      start_period: 2m

  worker:
    <<: *hexcrawl
    command: [hexcrawl, worker]
    healthcheck:
      test: [CMD, hexcrawl, worker, --check]
      interval: 30s
      start_period: 2m

  # Makes the database's password if there is none yet, and exits.
  secrets:
    build: .
    network_mode: none
    command:
      - sh
      - -c
      - >-
        umask 077;
        test -s /secrets/database-password ||
        python -c 'import secrets; print(secrets.token_hex(32))' > /secrets/database-password
    volumes:
      - data:/data
      - secrets:/secrets

  postgres:
    <<: *lasting
    image: postgres:17-alpine
    environment:
      POSTGRES_USER: hexcrawl
      POSTGRES_PASSWORD_FILE: /secrets/database-password
    volumes:
      - postgres:/var/lib/postgresql/data
      - secrets:/secrets:ro
    depends_on:
      secrets:
        condition: service_completed_successfully
    healthcheck:
      # By TCP, since the image first runs a server on its socket alone to set the database up.
      test: [CMD, pg_isready, --host, 127.0.0.1, --port, "5432", --username, hexcrawl]
      interval: 5s
      start_period: 1m

  redis:
    <<: *lasting
    image: redis:7-alpine
    command: [redis-server, --port, "6379", --save, ""] # it carries only hints: orders and feeds are in PostgreSQL
    healthcheck:
      test: [CMD, redis-cli, -p, "6379", ping]
      interval: 5s

  caddy:
    <<: *lasting
    profiles: [https]
    image: caddy:2-alpine
    # To Caddy, a slash at the end would mean that one page only.
    command: [sh, -c, "PUBLIC_URL=$${PUBLIC_URL%/} exec caddy run --config /etc/caddy/Caddyfile"]
    environment:
      PUBLIC_URL: ${PUBLIC_URL:-https://localhost}
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    networks:
      proxy:
        ipv4_address: 10.213.77.10
    depends_on: [web]

networks:
  # Caddy's address is fixed, outside the range that others get, so that web can trust it alone.
  proxy:
    ipam:
      config:
        - subnet: 10.213.77.0/28
          ip_range: 10.213.77.0/29

volumes:
  certificates:
  data:
  postgres:
  secrets:
