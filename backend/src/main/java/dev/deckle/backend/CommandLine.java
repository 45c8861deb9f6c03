package dev.deckle.backend;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.deckle.backend.notebooks.RunCommand;
import java.io.IOException;
import java.io.PrintStream;
import java.util.List;
import java.util.OptionalInt;
import org.springframework.core.io.ClassPathResource;

/** What the jar does other than serve. */
final class CommandLine {
    private CommandLine() {}

    /** Gives the exit status, or none if the arguments are options for the server. */
    static OptionalInt answer(List<String> arguments, PrintStream out, PrintStream err) throws IOException {
        if (arguments.contains("--help") || arguments.contains("-h")) {
            out.print(new ClassPathResource("usage.txt").getContentAsString(UTF_8));
            return OptionalInt.of(0);
        } else if (arguments.contains("--version")) {
            String version = CommandLine.class.getPackage().getImplementationVersion();
            out.println("Deckle " + requireNonNullElse(version, "(not packaged)"));
            return OptionalInt.of(0);
        } else if (!arguments.isEmpty() && arguments.get(0).equals("run")) {
            return OptionalInt.of(RunCommand.run(arguments.subList(1, arguments.size()), out, err));
        }
        for (String argument : arguments) {
            if (!argument.matches("(?s)--[^=]+=.*")) {
                err.println(
                        "Deckle cannot start: options are written --name=value, not '" + argument + "'; see --help.");
                return OptionalInt.of(2);
            }
        }
        return OptionalInt.empty();
    }
}
