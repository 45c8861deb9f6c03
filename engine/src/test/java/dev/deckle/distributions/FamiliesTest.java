package dev.deckle.distributions;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaField;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FamiliesTest {
    /** The build's index comes from the text of the sources; this asks the compiled classes. */
    @Test
    void noDeclaredFamilyIsLeftOut() {
        List<String> declaring = new ClassFileImporter()
                .importPackagesOf(Families.class).stream()
                        .flatMap(type -> type.getFields().stream())
                        .filter(field -> field.getRawType().isEquivalentTo(Family.class))
                        .filter(field -> field.getModifiers().contains(JavaModifier.STATIC))
                        .map(JavaField::getOwner)
                        .map(owner -> owner.getSimpleName())
                        .toList();
        assertThat(Stream.concat(Families.distributions().stream(), Families.bijectors().stream()))
                .map(Family::name)
                .containsExactlyInAnyOrderElementsOf(declaring);
    }

    @Test
    void theNormalLeadsAndTheRestGoByKindAndName() {
        assertThat(Families.distributions())
                .map(Family::name)
                .startsWith("Normal")
                .containsSubsequence(
                        "Beta", "Logistic", "LogNormal", "Weibull", "Bernoulli", "Poisson", "Dirichlet", "Independent");
    }
}
