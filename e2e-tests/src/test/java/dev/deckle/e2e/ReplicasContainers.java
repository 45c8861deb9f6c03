package dev.deckle.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.Network;
import org.testcontainers.containers.wait.strategy.Wait;
import org.testcontainers.lifecycle.Startables;
import org.testcontainers.postgresql.PostgreSQLContainer;
import tools.jackson.databind.JsonNode;

/** The image, twice, on one database. */
class ReplicasContainers {
    @Test
    void aReplicaIsKilledInTheMiddleOfALabAndNothingIsLost() throws InterruptedException {
        String image = Docker.buildImage();
        try (Network network = Network.newNetwork();
                PostgreSQLContainer database =
                        Docker.postgresql().withNetwork(network).withNetworkAliases("database");
                GenericContainer<?> doomed = replica(image, database);
                GenericContainer<?> survivor = replica(image, database)) {
            database.start();
            // Together, so that both find an empty database.
            Startables.deepStart(doomed, survivor).join();

            Caller teacher = Caller.admin(url(doomed));
            JsonNode schoolClass = teacher.call("POST", "/classes", Map.of("name", "Tensors"));
            String lab = teacher.at(url(survivor)).publishLab(schoolClass);
            Caller ann = Caller.student(url(doomed), schoolClass, "ann");
            Caller bo = Caller.student(url(doomed), schoolClass, "bo");
            bo.call("PUT", bo.openLab(lab), Map.of("source", Caller.RIGHT_ANSWER));
            assertThat(bo.call("POST", lab + "/submit", Map.of()).get("score").asInt())
                    .isOne();

            AtomicInteger acknowledged = new AtomicInteger();
            String cell = ann.openLab(lab);
            var typing = CompletableFuture.runAsync(
                    () -> saveUntilCutOff(ann, cell, acknowledged), work -> new Thread(work).start());
            while (acknowledged.get() < 20 && !typing.isDone()) {
                Thread.sleep(10);
            }
            doomed.getDockerClient().killContainerCmd(doomed.getContainerId()).exec();
            typing.join();

            Caller annAgain = ann.at(url(survivor));
            int last = acknowledged.get();
            assertThat(last).isGreaterThanOrEqualTo(20);
            // The save that was under way may have got in.
            assertThat(annAgain.answerIn(lab)).isIn(edit(last), edit(last + 1));
            assertThat(annAgain.call("POST", lab + "/submit", Map.of())
                            .get("score")
                            .asInt())
                    .isOne();
            assertThat(teacher.at(url(survivor))
                            .send("GET", lab + "/grades.csv", null)
                            .body())
                    .containsPattern("(?m)^\"?ann\"?,\"?1")
                    .containsPattern("(?m)^\"?bo\"?,\"?1");
        }
    }

    private static String edit(int number) {
        return Caller.RIGHT_ANSWER + " # " + number;
    }

    private static void saveUntilCutOff(Caller student, String cell, AtomicInteger acknowledged) {
        try {
            while (true) {
                student.call("PUT", cell, Map.of("source", edit(acknowledged.get() + 1)));
                acknowledged.incrementAndGet();
            }
        } catch (UncheckedIOException expected) {
            // The replica is gone.
        }
    }

    private static GenericContainer<?> replica(String image, PostgreSQLContainer database) {
        return new GenericContainer<>(image)
                .withNetwork(database.getNetwork())
                .withExposedPorts(8080)
                .withEnv("DECKLE_ADMIN_PASSWORD", Caller.PASSWORD)
                .withEnv("SPRING_DATASOURCE_URL", "jdbc:postgresql://database/" + database.getDatabaseName())
                .withEnv("SPRING_DATASOURCE_USERNAME", database.getUsername())
                .withEnv("SPRING_DATASOURCE_PASSWORD", database.getPassword())
                .waitingFor(Wait.forHttp("/actuator/health").withStartupTimeout(Duration.ofMinutes(5)));
    }

    private static String url(GenericContainer<?> replica) {
        return "http://" + replica.getHost() + ":" + replica.getFirstMappedPort();
    }
}
