package dev.deckle.notebook.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.deckle.notebook.Cell;
import dev.deckle.notebook.CodeMask;
import dev.deckle.notebook.Notebook;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The cells that an export begins with, to define what Deckle predefines. Import drops them again. */
final class Prelude {
    private static final String SIGNATURE =
            "\n# Added on export. Deckle drops this cell on import, unless it is changed: ";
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
                    "from tensorflow.python.ops.structured.structured_tensor import StructuredTensorSpec"));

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

    /** The cells that Python needs before the notebook's own: none, one or both of the imports and the {@link Companion}. */
    static List<Cell> of(Notebook notebook, Map<String, String> files) {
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
        List<Cell> cells = new ArrayList<>();
        if (!imports.isEmpty()) {
            cells.add(Cell.code(freeId(notebook, "imports"), imports));
        }
        Companion.of(code, new Definition("dk").isNeededBy(code), files)
                .ifPresent(source -> cells.add(folded(Cell.code(freeId(notebook, "deckle"), source))));
        return cells;
    }

    private static String freeId(Notebook notebook, String wanted) {
        return notebook.cell(wanted).isEmpty() ? wanted : Cell.newId();
    }

    /** In JupyterLab and in Colab. */
    private static Cell folded(Cell cell) {
        cell.metadata().put("cellView", "form").putObject("jupyter").put("source_hidden", true);
        return cell;
    }

    /** Ends a cell with a digest of its source. That is a comment and no metadata, so that every editor keeps it. */
    static Cell signed(Cell cell) {
        String digest =
                Hashing.farmHashFingerprint64().hashString(cell.source(), UTF_8).toString();
        return cell.withSource(cell.source() + SIGNATURE + digest);
    }

    /** Whether an export added it, and nobody has changed it since. */
    static boolean isIntact(Cell cell) {
        String source = cell.source().stripTrailing();
        int end = source.lastIndexOf(SIGNATURE);
        return end >= 0
                && signed(cell.withSource(source.substring(0, end))).source().equals(source);
    }
}
