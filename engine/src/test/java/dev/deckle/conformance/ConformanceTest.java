package dev.deckle.conformance;

import dev.deckle.interpreter.Interpreter;
import dev.deckle.json.ValueWriter;
import dev.deckle.library.Library;
import dev.deckle.runtime.DeckleException;
import dev.deckle.runtime.Evaluation;
import dev.deckle.runtime.Limits;
import dev.deckle.runtime.RandomState;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Each conformance case, run by the engine alone. {@link Cases} says how to choose among them. */
class ConformanceTest {
    @TestFactory
    Stream<DynamicNode> agreesWithTheReference() {
        return Cases.against(ConformanceTest::evaluate);
    }

    private static JsonNode evaluate(String code) {
        ObjectNode answer = JsonMapper.shared().createObjectNode();
        try {
            byte[] json = Evaluation.run(Limits.personal(), RandomState.seeded(0), () -> {
                Object value = new Interpreter(Library.standard()).run("case", code);
                return ValueWriter.write(Long.MAX_VALUE, out -> out.value(value));
            });
            return answer.set("value", JsonMapper.shared().readTree(json));
        } catch (DeckleException e) {
            return answer.put("error", e.kind().pythonName())
                    .put("detail", e.getMessage())
                    .put("line", e.position() == null ? 0 : e.position().line());
        }
    }
}
