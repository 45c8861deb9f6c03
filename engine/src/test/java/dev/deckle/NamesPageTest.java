package dev.deckle;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deckle.interpreter.registry.Entry;
import dev.deckle.library.Library;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Keeps the manual's page of names equal to the registry, and writes it when asked to. */
class NamesPageTest {
    private static final Path PAGE = Path.of("../docs/names.md");
    private static final String COMMAND = "mvn -pl engine test -Dtest=NamesPageTest -Dnames=write";
    private static final List<String> FIRST = List.of("tf", "tfp", "dk", "np", "plt", "Built-ins", "math", "functools");
    private static final Comparator<String> ORDER =
            Comparator.comparingInt(NamesPageTest::rank).thenComparing(String.CASE_INSENSITIVE_ORDER);
    private static final String TOP = """
            # Names

            Every name that a cell can use, by module and type. A notebook's **Reference** panel and `GET /api/v1/ops` have the
            same list, with an example of each. This page is made from the registry:

                %s

            """.formatted(COMMAND);

    @Test
    void thePageIsUpToDate() throws IOException {
        String page = page();
        if ("write".equals(System.getProperty("names"))) {
            Files.writeString(PAGE, page);
        }
        assertThat(Files.readAllLines(PAGE))
                .withFailMessage("docs/names.md is out of date; write it with%n    %s", COMMAND)
                .isEqualTo(page.lines().toList());
    }

    /** A module or type with members heads their section, and is not listed again. */
    private static String page() {
        Map<String, List<Entry>> sections = Library.standard().entries().stream()
                .sorted(Comparator.comparing(Entry::name, String.CASE_INSENSITIVE_ORDER))
                .collect(groupingBy(NamesPageTest::home));
        StringBuilder page = new StringBuilder(TOP);
        for (String home : sections.keySet().stream().sorted(ORDER).toList()) {
            page.append("\n## ").append(home).append("\n\n");
            Library.standard()
                    .find(home)
                    .ifPresent(head -> page.append(line(head)).append('\n'));
            sections.get(home).stream()
                    .filter(entry -> !sections.containsKey(entry.name()))
                    .forEach(entry -> page.append("- ").append(line(entry)));
        }
        return page.toString().replaceAll("\n{3,}", "\n\n");
    }

    private static String home(Entry entry) {
        int dot = entry.name().lastIndexOf('.');
        return dot < 0 ? "Built-ins" : entry.name().substring(0, dot);
    }

    private static int rank(String home) {
        int rank = FIRST.indexOf(home.replaceFirst("\\..*", ""));
        return rank < 0 ? FIRST.size() : rank;
    }

    private static String line(Entry entry) {
        return "`%s%s` %s%s%s\n"
                .formatted(
                        entry.simpleName(),
                        entry.signature().substring(entry.name().length()),
                        entry.help().replaceAll("[*<\\\\]", "\\\\$0"),
                        list("Also", entry.aliases()),
                        list("Not built:", entry.unsupported()));
    }

    private static String list(String lead, List<String> names) {
        return names.isEmpty() ? "" : names.stream().collect(joining("`, `", " " + lead + " `", "`."));
    }
}
