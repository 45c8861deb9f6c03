package dev.deckle.distributions;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class FamilyTableTest {
    private static final Path PAGE = Path.of("../docs/distributions.md");

    @Test
    void theManualHasEachScalarFamilyAsItIsDeclared() throws IOException {
        String page = withTable(withTable(Files.readString(PAGE), "Continuous"), "Discrete");
        if ("write".equals(System.getProperty("names"))) {
            Files.writeString(PAGE, page);
        }
        assertThat(Files.readString(PAGE))
                .withFailMessage(
                        "the tables in docs/distributions.md are out of date; run this test with -Dnames=write")
                .isEqualTo(page);
    }

    /** The page with the rows of the table in the section on that kind made anew. */
    private static String withTable(String page, String kind) {
        String rows = Families.distributions().stream()
                .filter(family -> family.type().getPackageName().endsWith(kind.toLowerCase(Locale.ROOT)))
                .map(FamilyTableTest::row)
                .collect(Collectors.joining("\n"));
        int from = page.indexOf("|\n| `", page.indexOf("## " + kind + " families")) + 2;
        return page.substring(0, from) + rows + page.substring(page.indexOf("\n\n", from));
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
