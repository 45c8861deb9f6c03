package dev.deckle.notebook.format;

import dev.deckle.notebook.Cell;
import dev.deckle.notebook.CodeMask;
import dev.deckle.notebook.Notebook;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes a notebook as Python, with the {@code # %%} marks by which editors know its cells. */
public final class Script {
    private static final Pattern BRACKET_OR_MAGIC = Pattern.compile(
            "[(\\[{]|[)\\]}]|^([ \\t]*+)(?:!(?!=)|%|from __future__ import [\\w, ]++$).*+", Pattern.MULTILINE);

    /** A cell in another language. After the magics that it leaves out, the rest is Python. */
    private static final Pattern FOREIGN_CELL = Pattern.compile("\\s*+%%(?!(time|timeit|capture|prun)\\b)");

    private Script() {}

    /** The script carries {@code files}, which are by name as {@link PackedFiles} gives them. */
    public static String of(Notebook notebook, Map<String, String> files) {
        return Stream.concat(Prelude.of(notebook, files).stream(), notebook.cells().stream())
                .map(cell -> cell.isCode() ? code(cell) : comment("# %% [markdown]\n", cell))
                .collect(Collectors.joining("\n", "# " + notebook.title().replaceAll("\\R", " ") + "\n\n", ""));
    }

    private static String comment(String mark, Cell cell) {
        return cell.source()
                .lines()
                .map(line -> ("# " + line).stripTrailing() + "\n")
                .collect(Collectors.joining("", mark, ""));
    }

    /** Turns {@code !shell} and {@code %magic} lines into comments, and imports from {@code __future__}, which could only stand first. Within brackets, % is an operator. */
    private static String code(Cell cell) {
        String source = cell.source();
        if (FOREIGN_CELL.matcher(source).lookingAt()) {
            return comment("# %%\n", cell);
        }
        StringBuilder text = new StringBuilder("# %%\n");
        Matcher found = BRACKET_OR_MAGIC.matcher(CodeMask.of(source));
        int copied = 0;
        int depth = 0;
        for (int at = 0; found.find(at); ) {
            at = found.end();
            if (found.group(1) == null) {
                depth += "([{".contains(found.group()) ? 1 : -1;
            } else if (depth > 0 || source.startsWith("\\\n", found.start() - 2)) {
                at = found.end(1) + 1;
            } else {
                text.append(source, copied, found.end(1)).append(found.group(1).isEmpty() ? "# " : "pass  # ");
                copied = found.end(1);
            }
        }
        return text.append(source, copied, source.length()).toString().stripTrailing() + "\n";
    }
}
