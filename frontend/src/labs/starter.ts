import type { Content } from "../api/notebooks";
import { newCell } from "../notebook/state/content";

/** The least that a lab needs, for a teacher to write over. */
export function starter(): Partial<Content> {
  return {
    title: "New lab",
    cells: [
      newCell(
        "markdown",
        "# New lab\n\nStudents cannot change your text or your data. Each of them draws other numbers.",
      ),
      newCell("code", "rt = tf.RaggedTensor.from_row_lengths(tf.random.normal([6]), [2, 1, 3])\nrt"),
      newCell("markdown", "## 1. Row sums\n\nMake `sums`, the sum of each row."),
      newCell("code", "### BEGIN SOLUTION\nsums = tf.reduce_sum(rt, axis=1)\n### END SOLUTION"),
      newCell("code", '### BEGIN HIDDEN TESTS\ndk.check(sums, dk.solution("sums"))\n### END HIDDEN TESTS'),
    ],
  };
}
