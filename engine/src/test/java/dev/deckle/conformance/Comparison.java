package dev.deckle.conformance;

import com.google.common.base.Ascii;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** Compares a value's JSON form with the reference's: floats within a tolerance, all else exactly. */
final class Comparison {
    private record Tolerance(double relative, double absolute) {}

    /** Also for Python's floats, which often come from float32 tensors. */
    private static final Tolerance SINGLE = new Tolerance(2e-5, 2e-6);

    private static final Tolerance DOUBLE = new Tolerance(1e-9, 1e-12);

    private final Function<String, Tolerance> toleranceOfDtype;

    private Comparison(Function<String, Tolerance> toleranceOfDtype) {
        this.toleranceOfDtype = toleranceOfDtype;
    }

    static Comparison forCase(JsonNode testCase) {
        if (testCase.has("rtol")) {
            Tolerance fixed = new Tolerance(
                    testCase.get("rtol").asDouble(), testCase.path("atol").asDouble(0));
            return new Comparison(dtype -> fixed);
        }
        return new Comparison(dtype -> dtype.equals("float64") ? DOUBLE : SINGLE);
    }

    /** The first place where {@code got} departs from {@code want}. It may carry extra keys. */
    Optional<String> difference(JsonNode want, JsonNode got) {
        return difference(want, got, "", "value");
    }

    private Optional<String> difference(JsonNode want, JsonNode got, String dtype, String path) {
        if (want.isObject() && got.isObject()) {
            boolean keysAreData = path.endsWith(".fields") || path.endsWith(".items");
            if (keysAreData && !Set.copyOf(want.propertyNames()).equals(Set.copyOf(got.propertyNames()))) {
                return Optional.of(path + ": keys " + got.propertyNames() + ", expected " + want.propertyNames());
            }
            String inner = want.path("dtype").isString() ? want.get("dtype").asString() : dtype;
            return want.propertyNames().stream()
                    .flatMap(key -> difference(want.get(key), got.path(key), inner, path + "." + key).stream())
                    .findFirst();
        }
        if (want.isArray() && got.isArray() && want.size() == got.size()) {
            return IntStream.range(0, want.size())
                    .boxed()
                    .flatMap(i -> difference(want.get(i), got.get(i), dtype, path + "[" + i + "]").stream())
                    .findFirst();
        }
        return same(want, got, toleranceOfDtype.apply(dtype))
                ? Optional.empty()
                : Optional.of(path + ": " + brief(got) + ", expected " + brief(want));
    }

    private static boolean same(JsonNode want, JsonNode got, Tolerance tolerance) {
        if (!want.isNumber() || !got.isNumber()) {
            return want.equals(got);
        } else if (want.isIntegralNumber()) {
            return want.decimalValue().compareTo(got.decimalValue()) == 0;
        }
        double error = Math.abs(got.numberValue().doubleValue() - want.doubleValue());
        return error <= tolerance.absolute() + tolerance.relative() * Math.abs(want.doubleValue());
    }

    static String brief(JsonNode value) {
        return value.isMissingNode() ? "missing" : Ascii.truncate(value.toString(), 160, "...");
    }
}
