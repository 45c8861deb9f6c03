package dev.deckle.notebook.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** An array assigns items in place within a run, which must never reach what a notebook keeps of earlier runs. */
class ArrayStateTest {
    @Test
    void anEditTakesBackAssignmentsToAnArrayAndItsViews() {
        Bench bench = Bench.of("a = np.zeros(3, int)\na[0] = 1\nv = a[1:]", "v[0] = 5\nv[1] += 6", "a");

        assertThat(bench.shown()).endsWith("array([1, 5, 6])");
        assertThat(bench.edit("b", "v[1] += 2")).endsWith("array([1, 0, 2])");
        assertThat(bench.delete("b")).endsWith("array([1, 0, 0])");
    }

    @Test
    void anEditWindsAGeneratorBack() {
        Bench bench = Bench.of("rng = np.random.default_rng(3)", "rng.random()", "rng.random()");

        assertThat(bench.edit("b", "None")).isEqualTo(bench.fresh().shown());
    }
}
