package dev.deckle;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.deckle.tensor.Tensor;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Holds the layers that docs/architecture.md describes. */
class ArchitectureTest {
    private static final List<String> LAYERS = List.of(
            "runtime",
            "special",
            "tensor",
            "ops",
            "autodiff",
            "structured",
            "distributions",
            "io",
            "syntax",
            "interpreter",
            "library",
            "json",
            "notebook");
    private static final JavaClasses ENGINE = new ClassFileImporter()
            .importUrl(Tensor.class.getProtectionDomain().getCodeSource().getLocation());

    private static String[] packages(List<String> layers) {
        return layers.stream().map(layer -> "dev.deckle." + layer + "..").toArray(String[]::new);
    }

    @Test
    void everyClassIsInALayer() {
        classes().should().resideInAnyPackage(packages(LAYERS)).check(ENGINE);
    }

    @Test
    void aLayerUsesOnlyThoseBeforeIt() {
        for (int layer = 1; layer < LAYERS.size(); layer++) {
            forbid(LAYERS.subList(0, layer), LAYERS.subList(layer, LAYERS.size()));
        }
    }

    @Test
    void theLanguageKnowsNothingOfTensors() {
        forbid(List.of("syntax", "interpreter"), LAYERS.subList(LAYERS.indexOf("tensor"), LAYERS.indexOf("syntax")));
    }

    private static void forbid(List<String> users, List<String> used) {
        noClasses()
                .that()
                .resideInAnyPackage(packages(users))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(packages(used))
                .check(ENGINE);
    }
}
