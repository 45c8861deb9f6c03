package dev.deckle.backend.compute;

import dev.deckle.backend.TestServer;
import dev.deckle.conformance.Cases;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;

/** Each conformance case, sent to a real server. */
class RestConformanceTest {
    @TestFactory
    Stream<DynamicNode> agreesWithTheReference() {
        return Cases.against(code -> TestServer.shared().eval(code).json());
    }
}
