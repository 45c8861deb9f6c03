package dev.deckle.notebook.format;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.deckle.notebook.Cell;
import dev.deckle.notebook.Notebook;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Writes nbformat 4.5. */
public final class IpynbWriter {
    /** In ASCII, every string survives any database and any editor. */
    private static final JsonMapper MAPPER =
            JsonMapper.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();

    /** As Jupyter lays a file out, so that a line of source is a line of a diff. */
    private static final DefaultPrettyPrinter LINE_BY_LINE = new DefaultPrettyPrinter(Separators.createDefaultInstance()
                    .withObjectNameValueSpacing(Separators.Spacing.AFTER)
                    .withObjectEmptySeparator("")
                    .withArrayEmptySeparator(""))
            .withObjectIndenter(new DefaultIndenter(" ", "\n"))
            .withArrayIndenter(new DefaultIndenter(" ", "\n"));

    private static final Pattern LINE_END = Pattern.compile("(?<=\n)");

    /** What nbformat's schema asks of the keys that it knows in a cell's metadata. */
    private static final Map<String, Predicate<JsonNode>> CELL_METADATA = Map.of(
            "name", name -> name.isString() && name.asString().matches(".+"),
            "tags", IpynbWriter::areTags,
            "collapsed", JsonNode::isBoolean,
            "scrolled",
                    scrolled -> scrolled.isBoolean() || scrolled.asString("").equals("auto"),
            "format", JsonNode::isString,
            "jupyter", JsonNode::isObject,
            "execution", times -> times.isObject() && times.valueStream().allMatch(JsonNode::isString));

    private IpynbWriter() {}

    /** The form for keeping: {@link Ipynb#read} gives back the same notebook. */
    public static String stored(Notebook notebook) {
        return MAPPER.writeValueAsString(tree(notebook));
    }

    /** The form for Jupyter: it validates, and defines what Deckle predefines. */
    public static byte[] exported(Notebook notebook, Results results) {
        Stream<Cell> prelude = Prelude.of(notebook, results.files()).stream().map(Prelude::signed);
        ObjectNode file = tree(notebook.withCells(
                Stream.concat(prelude, notebook.cells().stream()).toList()));
        ObjectNode metadata = file.withObjectProperty("metadata");
        metadata.putObject("kernelspec")
                .put("display_name", "Python 3")
                .put("language", "python")
                .put("name", "python3");
        metadata.putObject("language_info").put("name", "python");
        if (!metadata.path("authors").isArray()) {
            metadata.remove("authors");
        }
        file.get("cells").forEach(cell -> conform((ObjectNode) cell, results));
        return (MAPPER.writer().with(LINE_BY_LINE).writeValueAsString(file) + "\n").getBytes(US_ASCII);
    }

    private static ObjectNode tree(Notebook notebook) {
        ObjectNode file = MAPPER.createObjectNode();
        ArrayNode cells = file.putArray("cells");
        for (Cell cell : notebook.cells()) {
            ObjectNode json = cells.addObject()
                    .put("cell_type", cell.type().word())
                    .put("id", cell.id())
                    .put("source", cell.source());
            json.set("metadata", cell.metadata().deepCopy());
            if (!cell.attachments().isEmpty()) {
                json.set("attachments", cell.attachments());
            }
        }
        ObjectNode metadata = notebook.metadata().deepCopy().put("title", notebook.title());
        metadata.putObject(Ipynb.OWN).put("seed", notebook.seed());
        return file.set("metadata", metadata).put("nbformat", 4).put("nbformat_minor", 5);
    }

    private static void conform(ObjectNode cell, Results results) {
        ObjectNode metadata = cell.withObjectProperty("metadata");
        metadata.properties()
                .removeIf(entry ->
                        !CELL_METADATA.getOrDefault(entry.getKey(), any -> true).test(entry.getValue()));
        cell.set("source", lines(cell.get("source").asString()));
        boolean code = cell.get("cell_type").asString().equals("code");
        if (code || !cell.path("attachments").valueStream().allMatch(JsonNode::isObject)) {
            cell.remove("attachments");
        }
        if (code) {
            ArrayNode outputs = cell.putNull("execution_count").putArray("outputs");
            Results.Text text = results.outputs().get(cell.get("id").asString());
            if (text != null) {
                addOutputs(outputs, text);
            }
        } else if (metadata.path(Ipynb.OWN).path("raw").asBoolean(false)) {
            metadata.remove(Ipynb.OWN);
            cell.put("cell_type", "raw");
        }
    }

    private static void addOutputs(ArrayNode outputs, Results.Text text) {
        if (!text.stdout().isEmpty()) {
            outputs.addObject()
                    .put("output_type", "stream")
                    .put("name", "stdout")
                    .set("text", lines(text.stdout()));
        }
        if (!text.value().isEmpty()) {
            ObjectNode result =
                    outputs.addObject().put("output_type", "execute_result").putNull("execution_count");
            result.putObject("metadata");
            result.putObject("data").set("text/plain", lines(text.value()));
        }
    }

    private static ArrayNode lines(String text) {
        ArrayNode lines = MAPPER.createArrayNode();
        LINE_END.splitAsStream(text).filter(line -> !line.isEmpty()).forEach(lines::add);
        return lines;
    }

    private static boolean areTags(JsonNode tags) {
        return tags.isArray()
                && tags.valueStream()
                        .allMatch(tag -> tag.isString() && tag.asString().matches("[^,]+"))
                && tags.valueStream().distinct().count() == tags.size();
    }
}
