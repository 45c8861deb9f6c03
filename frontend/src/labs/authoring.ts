import { type Lab, labs } from "../api/labs";
import { notebooks } from "../api/notebooks";
import { newCell } from "../notebook/state/content";

const UNTITLED = "New lab";

/** Makes a draft of the least that a lab needs, and gives the id of the notebook in which to write over it. */
export async function startLab(classId: string): Promise<string> {
  const { id } = await notebooks.create({
    title: UNTITLED,
    cells: [
      newCell("markdown", "Students cannot change your text or your data. Each of them draws other numbers."),
      newCell("code", "rt = tf.RaggedTensor.from_row_lengths(tf.random.normal([6]), [2, 1, 3])\nrt"),
      newCell("markdown", "## 1. Row sums\n\nMake `sums`, the sum of each row."),
      newCell("code", "### BEGIN SOLUTION\nsums = tf.reduce_sum(rt, axis=1)\n### END SOLUTION"),
      newCell("code", '### BEGIN HIDDEN TESTS\ndk.check(sums, dk.solution("sums"))\n### END HIDDEN TESTS'),
    ],
  });
  await labs.create(classId, { notebook_id: id, published: false });
  return id;
}

/** Brings a lab up to date with a notebook, whose title it takes if it has none of its own. */
export function updateLab({ id, title }: Lab, source: { id: string; title: string }): Promise<Lab> {
  return labs.change(id, { notebook_id: source.id, ...(title === UNTITLED && { title: source.title }) });
}
