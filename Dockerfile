# Builds Deckle from source, and runs it in classroom mode. docs/deployment.md explains the arguments.
ARG BUILD_IMAGE=node:22-bookworm
ARG BASE_IMAGE=eclipse-temurin:21-jre

FROM ${BUILD_IMAGE} AS build
ARG PREBUILT=false
RUN [ "$PREBUILT" = true ] || \
    { apt-get update && apt-get install -y --no-install-recommends default-jdk-headless maven; }
WORKDIR /source
COPY . .
RUN [ "$PREBUILT" = true ] || mvn -B -q -pl backend -am -Dmaven.test.skip=true clean package
RUN java -Djarmode=tools -jar backend/target/deckle.jar extract --destination /app

FROM ${BASE_IMAGE}
RUN useradd --uid 10001 --create-home deckle && install -d -o deckle -m 700 /data
COPY --from=build /app /app
COPY scripts/jvm.options /app/
ENV DECKLE_MODE=classroom DECKLE_DATA_DIR=/data
# An archive of the classes that a trial start loads makes every later start quicker.
RUN java -XX:ArchiveClassesAtExit=/app/classes.jsa -Xlog:cds*=off -Dspring.context.exit=onRefresh \
      -jar /app/deckle.jar --deckle.data-dir=/tmp/trial && rm -rf /tmp/trial

USER 10001
VOLUME /data
EXPOSE 8080
# Not every Java image has curl.
HEALTHCHECK --interval=5s --timeout=5s --start-period=3m --retries=6 CMD ["bash", "-c", \
  "exec 3<>/dev/tcp/127.0.0.1/8080 && printf 'GET /actuator/health HTTP/1.0\\r\\nHost: localhost\\r\\n\\r\\n' >&3 && grep -q '^HTTP/1.1 200' <&3"]
ENTRYPOINT ["java", "@/app/jvm.options", "-XX:SharedArchiveFile=/app/classes.jsa", "-Xlog:cds*=off", \
  "-XX:MaxRAMPercentage=60", "-jar", "/app/deckle.jar"]
