package dev.deckle.distributions;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparing;

import dev.deckle.distributions.bijectors.Bijector;
import dev.deckle.distributions.continuous.Normal;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/** Every family of distributions and of bijectors. The build lists the classes that declare a {@code FAMILY}. */
public final class Families {
    private static final String INDEX = "families.txt";
    private static final List<String> KINDS = List.of("continuous", "discrete", "vector", "composed", "bijectors");

    private static final List<Family<?>> DECLARED = indexed().stream()
            .<Family<?>>map(Families::declaredBy)
            .sorted(comparing(Families::place).thenComparing(Family::name, String.CASE_INSENSITIVE_ORDER))
            .toList();
    private static final List<Family<? extends Distribution>> DISTRIBUTIONS = of(Distribution.class);
    private static final List<Family<? extends Bijector>> BIJECTORS = of(Bijector.class);

    private Families() {}

    /** The normal, on which the explorer opens, and then the others by kind and by name. */
    public static List<Family<? extends Distribution>> distributions() {
        return DISTRIBUTIONS;
    }

    public static List<Family<? extends Bijector>> bijectors() {
        return BIJECTORS;
    }

    private static List<String> indexed() {
        try (InputStream index = Families.class.getResourceAsStream(INDEX)) {
            if (index == null) {
                throw new IllegalStateException(INDEX + " is missing; `mvn -pl engine generate-resources` writes it");
            }
            return new String(index.readAllBytes(), UTF_8).lines().toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Family<?> declaredBy(String className) {
        try {
            return (Family<?>) Class.forName(className).getField("FAMILY").get(null);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(className + " must be a public class with a public FAMILY", e);
        }
    }

    private static int place(Family<?> family) {
        String folder = family.type().getPackageName();
        int kind = KINDS.indexOf(folder.substring(folder.lastIndexOf('.') + 1));
        if (kind < 0) {
            throw new IllegalStateException(family + " must be in one of the packages " + KINDS);
        }
        return family.equals(Normal.FAMILY) ? -1 : kind;
    }

    @SuppressWarnings("unchecked") // A family's type() is the class of its type argument.
    private static <T extends Parameterized> List<Family<? extends T>> of(Class<T> type) {
        List<Family<? extends T>> found = new ArrayList<>();
        for (Family<?> family : DECLARED) {
            if (type.isAssignableFrom(family.type())) {
                found.add((Family<? extends T>) family);
            }
        }
        return List.copyOf(found);
    }
}
