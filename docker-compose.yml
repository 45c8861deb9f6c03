# `docker compose up` serves a classroom at http://localhost:8080, and prints the first teacher's link.
# docs/deployment.md explains the variables, all of which are optional.
services:
  deckle:
    build:
      context: .
      args:
        BUILD_IMAGE: ${DECKLE_BUILD_IMAGE:-node:22-bookworm}
        BASE_IMAGE: ${DECKLE_BASE_IMAGE:-eclipse-temurin:21-jre}
        PREBUILT: ${DECKLE_PREBUILT:-false}
    ports:
      - ${DECKLE_PORT:-8080}:8080
    environment:
      DECKLE_ADMIN_PASSWORD: ${DECKLE_ADMIN_PASSWORD:-}
      DECKLE_ADMIN_LINK: ${DECKLE_ADMIN_LINK:-false}
      DECKLE_PUBLIC_URL: ${DECKLE_PUBLIC_URL:-}
      SERVER_FORWARD_HEADERS_STRATEGY: ${DECKLE_FORWARD_HEADERS:-none}
      SPRING_DATASOURCE_URL: jdbc:postgresql://database/deckle
      SPRING_DATASOURCE_USERNAME: deckle
      SPRING_CONFIG_IMPORT: configtree:/secrets/
    volumes:
      - secrets:/secrets:ro
    depends_on:
      database:
        condition: service_healthy
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    restart: unless-stopped

  database:
    image: ${DECKLE_POSTGRES_IMAGE:-postgres:17}
    # The first start makes up the password, and leaves it where only these two containers can read it.
    entrypoint:
      - bash
      - -ec
      - |
        file=/secrets/spring.datasource.password
        [ -s $$file ] || head -c 24 /dev/urandom | base64 >$$file
        POSTGRES_PASSWORD=$$(cat $$file) exec bash /usr/local/bin/*entrypoint* postgres
    environment:
      POSTGRES_USER: deckle
      POSTGRES_DB: deckle
    volumes:
      - database:/var/lib/postgresql/data
      - secrets:/secrets
    healthcheck:
      # Over TCP, which opens only once the database has been made.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=deckle]
      interval: 2s
      retries: 90
    restart: unless-stopped

volumes:
  database:
  secrets:
