package dev.deckle.distributions;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class FamilyTableTest {
    @Test
    void hasEachScalarFamilyAsItIsDeclared() throws IOException {
        List<String> rows = Families.all().stream()
                .filter(family -> family.type().getPackageName().matches(".*\\.(continuous|discrete)"))
                .map(FamilyTableTest::row)
                .toList();
        List<String> manual = Files.readAllLines(Path.of("../docs/distributions.md"));
        assertThat(String.join(
                        "\n", rows.stream().filter(row -> !manual.contains(row)).toList()))
                .as("rows to put in the manual")
                .isEmpty();
    }

    private static String row(Family<?> family) {
        String parameters = family.parameters().stream()
                .filter(Parameter::isTensor)
                .map(parameter -> "`%s` ($%s$, %s)"
                        .formatted(
                                parameter, parameter.symbol(), parameter.range().text()))
                .collect(Collectors.joining(", "));
        String formula = family.formula().replace("|", "\\vert ");
        return "| `%s` | %s | %s | $`%s`$ | %s |"
                .formatted(family, parameters, family.support().text(), formula, family.purpose());
    }
}
