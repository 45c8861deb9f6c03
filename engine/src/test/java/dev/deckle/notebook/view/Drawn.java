package dev.deckle.notebook.view;

import dev.deckle.interpreter.Interpreter;
import dev.deckle.library.Library;
import dev.deckle.runtime.DeckleException;
import dev.deckle.runtime.Evaluation;
import dev.deckle.runtime.Limits;
import dev.deckle.runtime.RandomState;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Runs a cell as a notebook does, and gives the JSON of its picture. */
final class Drawn {
    private Drawn() {}

    static String text(String code) {
        return Evaluation.run(Limits.personal(), RandomState.seeded(7), () -> {
            CellView view = CellView.begin();
            Object value;
            try {
                value = new Interpreter(Library.standard()).run("cell", code);
            } catch (DeckleException e) {
                String left = view.json(e);
                if (left == null) {
                    throw e;
                }
                return left;
            }
            return view.json(value);
        });
    }

    static JsonNode view(String code) {
        return JsonMapper.shared().readTree(text(code));
    }

    static JsonNode window(String code, Window window) {
        return with(code, value -> Views.json(value, window));
    }

    static JsonNode with(String code, Function<Object, String> draw) {
        return Evaluation.run(
                Limits.personal(),
                RandomState.seeded(7),
                () -> JsonMapper.shared().readTree(draw.apply(new Interpreter(Library.standard()).run("cell", code))));
    }

    /** The values that an excerpt shows, as nested lists. */
    static String nested(JsonNode excerpt) {
        return row(excerpt.get("root"));
    }

    private static String row(JsonNode row) {
        Stream<String> items = row.has("rows")
                ? row.get("rows").valueStream().map(Drawn::row)
                : row.get("values").valueStream().map(JsonNode::asString);
        return items.collect(Collectors.joining(", ", "[", "]"));
    }

    static double[] numbers(JsonNode list) {
        return list.valueStream()
                .mapToDouble(item -> Double.parseDouble(item.asString()))
                .toArray();
    }
}
