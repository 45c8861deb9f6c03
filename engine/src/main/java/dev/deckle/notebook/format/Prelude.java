package dev.deckle.notebook.format;

import dev.deckle.notebook.Cell;
import dev.deckle.notebook.CodeMask;
import dev.deckle.notebook.Notebook;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The imports that Python needs for the names that Deckle predefines. */
final class Prelude {
    private static final String TF = "import tensorflow as tf";
    private static final String TFP = "import tensorflow_probability as tfp";
    private static final String STRUCTURED_OPS = "from tensorflow.python.ops.structured import structured_array_ops"
            + "  # lets tf.concat and the like take structured tensors";
    private static final List<Definition> DEFINITIONS = List.of(
            new Definition("math", "import math"),
            new Definition("np", "import numpy as np"),
            new Definition("tf", TF),
            new Definition("tfp", TFP),
            new Definition("tfd", TFP, "tfd = tfp.distributions"),
            new Definition("tfb", TFP, "tfb = tfp.bijectors"),
            new Definition("RaggedTensor", TF, "RaggedTensor = tf.RaggedTensor"),
            new Definition("RowPartition", TF, "RowPartition = tf.experimental.RowPartition"),
            new Definition(
                    "RowPartitionSpec", "from tensorflow.python.ops.ragged.row_partition import RowPartitionSpec"),
            new Definition("StructuredTensor", TF, "StructuredTensor = tf.experimental.StructuredTensor"),
            new Definition(
                    "StructuredTensorSpec",
                    "from tensorflow.python.ops.structured.structured_tensor import StructuredTensorSpec"),
            // Last, so that the others are there when it fails.
            new Definition("dk", "import deckle as dk  # only Deckle has this module"));

    private record Definition(String name, List<String> lines) {
        Definition(String name, String... lines) {
            this(name, List.of(lines));
        }

        /** Whether its first mention in {@code code} is anything but the line that defines it. */
        boolean isNeededBy(String code) {
            Matcher mention = Pattern.compile("(?<![\\w.])" + name + "\\b").matcher(code);
            if (!mention.find()) {
                return false;
            }
            String before = code.substring(code.lastIndexOf('\n', mention.start()) + 1, mention.start());
            Matcher after = Pattern.compile(" *+(?:(=)(?!=)|(as|import) )")
                    .matcher(code)
                    .region(mention.end(), code.length());
            boolean followed = after.lookingAt();
            boolean imported =
                    (before.startsWith("import ") || before.startsWith("from ")) && !before.contains(";") && !followed;
            return !imported && !(before.isEmpty() && followed && after.group(1) != null);
        }
    }

    private Prelude() {}

    /** Puts a cell of imports first, unless the notebook needs none. */
    static Notebook addTo(Notebook notebook) {
        String code = notebook.cells().stream()
                .filter(Cell::isCode)
                .map(cell -> CodeMask.of(cell.source()))
                .collect(Collectors.joining("\n"));
        boolean structured = code.contains("StructuredTensor") && !code.contains("structured_array_ops");
        String imports = Stream.concat(
                        Stream.ofNullable(structured ? STRUCTURED_OPS : null),
                        DEFINITIONS.stream()
                                .filter(definition -> definition.isNeededBy(code))
                                .flatMap(definition -> definition.lines.stream()))
                .distinct()
                .collect(Collectors.joining("\n"));
        if (imports.isEmpty()) {
            return notebook;
        }
        List<Cell> cells = new ArrayList<>(notebook.cells());
        cells.add(0, Cell.code(notebook.cell("imports").isEmpty() ? "imports" : Cell.newId(), imports));
        return notebook.withCells(cells);
    }
}
