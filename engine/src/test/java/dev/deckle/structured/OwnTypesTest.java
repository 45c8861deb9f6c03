package dev.deckle.structured;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deckle.library.tensors.Nests;
import dev.deckle.structured.data.Dataset;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.StaticShape;
import dev.deckle.tensor.Tensor;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A caller's own type gets compatibility, encoding, batching and nests from its spec alone. */
class OwnTypesTest {
    private record Masked(Tensor values, Tensor mask) implements Composite {
        @Override
        public TypeSpec typeSpec() {
            return new MaskedSpec(List.of(TypeSpec.of(values), TypeSpec.of(mask)));
        }
    }

    private static final class MaskedSpec extends CompositeSpec {
        private final List<TypeSpec> components;

        MaskedSpec(List<TypeSpec> components) {
            this.components = components;
        }

        @Override
        public List<TypeSpec> componentSpecs() {
            return components;
        }

        @Override
        protected CompositeSpec withComponentSpecs(List<TypeSpec> specs) {
            return new MaskedSpec(specs);
        }

        @Override
        public List<Object> toComponents(Object value) {
            return List.of(((Masked) value).values, ((Masked) value).mask);
        }

        @Override
        public Object fromComponents(List<?> parts) {
            return new Masked((Tensor) parts.get(0), (Tensor) parts.get(1));
        }
    }

    private record Celsius(double low, double high) {}

    private final Tensor rows = Tensor.vector(1.5, 2.5, 3.5).partitionedBy(RowPartition.fromRowLengths(2, 0, 1));
    private final Masked masked = new Masked(rows, Tensor.vector(1, 0, 1));

    @Test
    void batches() {
        Masked batch = (Masked) Dataset.fromTensorSlices(masked)
                .filter(any -> true)
                .skip(1)
                .batch(2, false)
                .head(1)
                .get(0);

        assertThat(batch.values.toList()).isEqualTo(List.of(List.of(), List.of(3.5)));
        assertThat(batch.mask.toList()).isEqualTo(List.of(0L, 1L));
    }

    @Test
    void encodes() {
        TypeSpec spec = masked.typeSpec();

        assertThat(spec.fullTypes()).containsExactly("TFT_RAGGED[TFT_DOUBLE]", "TFT_UNSET");
        assertThat(((Masked) spec.fromTensorList(spec.toTensorList(masked))).values.toList())
                .isEqualTo(rows.toList());
        assertThat(spec.conflictWith(new Masked(rows, Tensor.vector(1, 0)).typeSpec()))
                .isEqualTo("component 1: its shape is (2,), but (3,) is needed");
    }

    @Test
    void opensInANest() {
        assertThat(Nests.COMPONENTS.leaves(masked))
                .hasSize(3)
                .startsWith(rows.flatValues())
                .endsWith(masked.mask);
    }

    @Test
    void convertsWhileRegistered() {
        Celsius readings = new Celsius(18.5, 11);
        try (Conversions.Registration ignored =
                Conversions.register(Celsius.class, own -> Tensor.vector(own.low, own.high))) {
            assertThat(TypeSpec.of(readings)).isEqualTo(new TensorSpec(StaticShape.of(2), DType.FLOAT64));
            assertThat(Dataset.fromTensorSlices(readings))
                    .extracting(RandomRecords::contents)
                    .containsExactly(18.5, 11.0);
        }
        assertThatThrownBy(() -> TypeSpec.of(readings)).hasMessageContaining("no conversion is registered");
    }
}
