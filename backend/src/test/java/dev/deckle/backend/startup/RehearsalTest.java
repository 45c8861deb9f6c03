package dev.deckle.backend.startup;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class RehearsalTest {
    @Test
    void aRoundRunsWithoutAnError() {
        assertThat(Rehearsal.runRound()).isTrue();
    }
}
