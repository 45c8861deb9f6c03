package dev.deckle.notebook.format;

import static dev.deckle.runtime.ErrorKind.LIMIT_EXCEEDED;
import static dev.deckle.runtime.ErrorKind.NOT_SUPPORTED;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.notebook.Cell;
import dev.deckle.notebook.Notebook;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Reads Jupyter's format, nbformat 4. {@link IpynbWriter} writes it. */
public final class Ipynb {
    /** The key of Deckle's own part of a notebook's or a cell's metadata. */
    static final String OWN = "deckle";

    /** A tree takes some 80 bytes for each token, however short that is in the file. */
    private static final int MAX_TOKENS = 1_000_000;

    private static final JsonMapper STORED = JsonMapper.shared();

    /** Python writes NaN into the outputs that it saves. */
    private static final JsonMapper FOREIGN = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxTokenCount(MAX_TOKENS)
                            .build())
                    .build())
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .build();

    private static final Pattern HEADING = Pattern.compile("^# ++(\\S.*+)", Pattern.MULTILINE);

    private Ipynb() {}

    /** As {@link #read}, for a file from elsewhere, whose lines may end as on Windows. It loses its {@link Prelude}. */
    public static Notebook imported(byte[] content) {
        Notebook notebook = read(parse(content, FOREIGN));
        return notebook.withCells(notebook.cells().stream()
                .map(cell -> cell.withSource(cell.source().replace("\r\n", "\n")))
                .filter(cell -> !Prelude.isIntact(cell))
                .toList());
    }

    /** Drops the outputs. Cells that have no id of their own get one by their place, the same each time. */
    public static Notebook read(byte[] content) {
        return read(parse(content, STORED));
    }

    private static Notebook read(JsonNode file) {
        int format = file.path("nbformat").asInt(4);
        if (format != 4) {
            throw NOT_SUPPORTED.of(
                    "this notebook is in nbformat %d, and Deckle reads 4; convert it with"
                            + " jupyter nbconvert --to notebook --nbformat 4",
                    format);
        } else if (!file.path("cells").isArray()) {
            throw VALUE_ERROR.of("this is not a Jupyter notebook: it has no list of \"cells\"");
        }
        Set<String> ids = new HashSet<>();
        List<Cell> cells = new ArrayList<>();
        for (JsonNode cell : file.path("cells")) {
            cells.add(cell(cell, cells.size() + 1, ids));
        }
        ObjectNode metadata = object(file.path("metadata"));
        String title = title(metadata, cells);
        long seed = metadata.path(OWN).path("seed").asLong(0) & Notebook.MAX_SEED;
        // The state of widgets belongs to the outputs.
        metadata.remove(List.of("title", OWN, "widgets", "orig_nbformat"));
        return new Notebook(title, seed, cells, metadata);
    }

    private static JsonNode parse(byte[] content, JsonMapper mapper) {
        try {
            return mapper.readTree(content);
        } catch (StreamConstraintsException e) {
            throw LIMIT_EXCEEDED.of(
                    "this notebook's JSON has over %,d parts, or one too long or too deep; clear its outputs and save it again",
                    MAX_TOKENS);
        } catch (JacksonException e) {
            TokenStreamLocation at = e.getLocation();
            throw VALUE_ERROR.of(
                    "this is not a Jupyter notebook: its JSON is cut short or broken%s",
                    at == null || at.getLineNr() < 1
                            ? ""
                            : " at line " + at.getLineNr() + ", column " + at.getColumnNr());
        }
    }

    private static Cell cell(JsonNode cell, int number, Set<String> ids) {
        ObjectNode metadata = object(cell.path("metadata"));
        String type = cell.path("cell_type").asString("");
        if (type.equals("raw")) {
            metadata.putObject(OWN).put("raw", true);
        } else if (!type.equals("code") && !type.equals("markdown")) {
            throw VALUE_ERROR.of("cell %d has the cell_type '%s'; it must be code, markdown or raw", number, type);
        }
        // Before nbformat 4.5, Colab kept the id in the metadata.
        String id = text(cell.path("id")).or(() -> text(metadata.path("id"))).orElse("");
        for (int attempt = 0; !Cell.isValidId(id) || !ids.add(id); attempt++) {
            id = "cell-" + number + (attempt == 0 ? "" : "-" + attempt);
        }
        return new Cell(
                id,
                type.equals("code") ? Cell.Type.CODE : Cell.Type.MARKDOWN,
                source(cell.path("source"), number),
                metadata,
                object(cell.path("attachments")));
    }

    private static String source(JsonNode source, int number) {
        if (source.isString()) {
            return source.asString();
        } else if (!source.isArray() || !source.valueStream().allMatch(JsonNode::isString)) {
            throw VALUE_ERROR.of("cell %d needs a \"source\" that is a string or a list of strings", number);
        }
        return source.valueStream().map(JsonNode::asString).collect(Collectors.joining());
    }

    private static String title(JsonNode metadata, List<Cell> cells) {
        return text(metadata.path("title"))
                .or(() -> cells.stream()
                        .filter(cell -> !cell.isCode())
                        .flatMap(cell -> HEADING.matcher(cell.source()).results())
                        .map(heading -> heading.group(1).strip())
                        .findFirst())
                .or(() -> text(metadata.path("colab").path("name")).map(name -> name.replaceFirst("\\.ipynb$", "")))
                .orElse(Notebook.UNTITLED);
    }

    private static Optional<String> text(JsonNode node) {
        return node.stringValueOpt().filter(text -> !text.isBlank());
    }

    private static ObjectNode object(JsonNode node) {
        return node instanceof ObjectNode object ? object : STORED.createObjectNode();
    }
}
