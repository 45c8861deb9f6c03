package dev.deckle.notebook;

import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.notebook.Param.Control;
import dev.deckle.notebook.Param.Dropdown;
import dev.deckle.notebook.Param.Field;
import dev.deckle.notebook.Param.Option;
import dev.deckle.notebook.Param.Place;
import dev.deckle.notebook.Param.Slider;
import dev.deckle.runtime.DeckleException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.MappingIterator;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.MissingNode;

/**
 * The {@code #@param} lines of one cell, read as Colab reads them.
 *
 * @param faults for each such comment that makes no control, why not
 */
public record Params(List<Param> all, List<String> faults) {
    private static final Params NONE = new Params(List.of(), List.of());
    private static final Pattern ASSIGNMENT =
            Pattern.compile("[ \\t]*+(\\w++)[ \\t]*+(?::[^=]*+)?=(?!=)[ \\t]*+", Pattern.UNICODE_CHARACTER_CLASS);
    private static final Pattern MARK = Pattern.compile("#[ \\t]*+@param\\b");

    /** The settings are JavaScript literals. */
    private static final JsonMapper SETTINGS = JsonMapper.builder()
            .enable(
                    JsonReadFeature.ALLOW_UNQUOTED_PROPERTY_NAMES,
                    JsonReadFeature.ALLOW_SINGLE_QUOTES,
                    JsonReadFeature.ALLOW_TRAILING_COMMA,
                    JsonReadFeature.ALLOW_LEADING_DECIMAL_POINT_FOR_NUMBERS,
                    JsonReadFeature.ALLOW_TRAILING_DECIMAL_POINT_FOR_NUMBERS)
            .disable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();

    public static Params of(String source) {
        if (!source.contains("@param")) {
            return NONE;
        }
        List<Param> all = new ArrayList<>();
        List<String> faults = new ArrayList<>();
        String mask = CodeMask.of(source);
        int start = 0;
        int depth = 0;
        for (int line = 1; start < source.length(); line++) {
            int newline = source.indexOf('\n', start);
            int end = newline < 0 ? source.length() : newline;
            String text = source.substring(start, end);
            String masked = mask.substring(start, end);
            boolean continued = depth > 0;
            depth = Math.max(0, depth + opened(masked));
            int comment = masked.indexOf(CodeMask.COMMENT);
            Matcher mark = MARK.matcher(text);
            if (comment >= 0 && mark.region(comment, text.length()).lookingAt()) {
                try {
                    Matcher assignment = ASSIGNMENT.matcher(masked);
                    int to = text.substring(0, comment).stripTrailing().length();
                    if (continued || depth > 0 || !assignment.lookingAt() || assignment.end() >= to) {
                        throw VALUE_ERROR.of("it must follow name = value on a line of their own");
                    }
                    String code = text.substring(assignment.end(), to);
                    Object value = literal(code);
                    Place place = new Place(line, start, assignment.end(), to);
                    all.add(new Param(
                            assignment.group(1), code, value, place, control(text.substring(mark.end()), value)));
                } catch (DeckleException e) {
                    faults.add("the #@param on line " + line + " makes no control: " + e.getMessage());
                }
            }
            start = end + 1;
        }
        return new Params(List.copyOf(all), List.copyOf(faults));
    }

    private static int opened(String masked) {
        return masked.chars()
                .map(c -> "([{".indexOf(c) >= 0 ? 1 : ")]}".indexOf(c) >= 0 ? -1 : 0)
                .sum();
    }

    private static @Nullable Object literal(String code) {
        if (code.equals("True") || code.equals("False")) {
            return code.equals("True");
        }
        try {
            JsonNode node = SETTINGS.reader(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                    .readTree(code);
            if (node.isString()) {
                return node.asString();
            } else if (node.isIntegralNumber()) {
                return node.canConvertToLong() ? node.asLong() : null;
            }
            return node.isNumber() && Double.isFinite(node.numberValue().doubleValue()) ? node.asDouble() : null;
        } catch (JacksonException e) {
            return null;
        }
    }

    private static Control control(String comment, @Nullable Object value) {
        JsonNode options = MissingNode.getInstance();
        JsonNode settings = MissingNode.getInstance();
        try (MappingIterator<JsonNode> parts =
                SETTINGS.readerFor(JsonNode.class).readValues(SETTINGS.createParser(bracketed(comment)))) {
            while (parts.hasNextValue()) {
                JsonNode part = parts.nextValue();
                options = part.isArray() ? part : options;
                settings = part.isObject() ? part : settings;
            }
        } catch (JacksonException e) {
            throw VALUE_ERROR.of("write it like {type: \"slider\", min: 0, max: 1, step: 0.1} or [\"a\", \"b\"]");
        }
        String type = settings.path("type").asString("");
        if (options.isArray()) {
            return dropdown(options, type, settings.path("allow-input").asBoolean(false));
        }
        return switch (type) {
            case "slider" -> slider(settings);
            case "number" -> Field.NUMBER;
            case "integer" -> Field.INTEGER;
            case "boolean" -> Field.BOOLEAN;
            case "string", "date" -> Field.STRING;
            case "raw" -> Field.RAW;
            case "" -> fieldFor(value);
            default ->
                throw VALUE_ERROR.of("its type is slider, number, integer, boolean, string or raw, not '%s'", type);
        };
    }

    /** Leaves out a remark that follows the settings, or stands in for them. */
    private static String bracketed(String comment) {
        String text = comment.strip();
        int end = Math.max(text.lastIndexOf('}'), text.lastIndexOf(']')) + 1;
        return !text.startsWith("{") && !text.startsWith("[") ? "" : end == 0 ? text : text.substring(0, end);
    }

    private static Field fieldFor(@Nullable Object value) {
        if (value instanceof Number) {
            return Field.NUMBER;
        }
        return value instanceof Boolean ? Field.BOOLEAN : value instanceof String ? Field.STRING : Field.RAW;
    }

    private static Slider slider(JsonNode settings) {
        Slider slider =
                new Slider(number(settings, "min", 0), number(settings, "max", 100), number(settings, "step", 1));
        if (slider.min() >= slider.max() || slider.step() <= 0) {
            throw VALUE_ERROR.of("a slider needs min < max and step > 0");
        }
        return slider;
    }

    private static double number(JsonNode settings, String name, double otherwise) {
        double number = settings.has(name) ? settings.get(name).asDouble(Double.NaN) : otherwise;
        if (!Double.isFinite(number)) {
            throw VALUE_ERROR.of("its %s must be a number, not %s", name, settings.get(name));
        }
        return number;
    }

    private static Dropdown dropdown(JsonNode choices, String type, boolean allowInput) {
        if (choices.isEmpty()) {
            throw VALUE_ERROR.of("its list has nothing to choose from");
        }
        boolean raw = (!type.isEmpty() && !type.equals("string"))
                || !choices.valueStream().allMatch(JsonNode::isString);
        List<Option> options = choices.valueStream()
                .map(choice -> {
                    String label = label(choice);
                    boolean quoted = choice.isString() && (type.isEmpty() || type.equals("string"));
                    return new Option(label, quoted ? choice.toString() : label);
                })
                .toList();
        return new Dropdown(options, raw, allowInput);
    }

    private static String label(JsonNode choice) {
        if (choice.isBoolean()) {
            return choice.asBoolean() ? "True" : "False";
        }
        return choice.isNull() ? "None" : choice.isString() ? choice.asString() : choice.toString();
    }
}
