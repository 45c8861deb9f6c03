package dev.deckle.structured;

import static dev.deckle.structured.RandomRecords.contents;
import static dev.deckle.structured.RandomRecords.whole;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deckle.json.JsonText;
import dev.deckle.json.ValueReader;
import dev.deckle.json.ValueWriter;
import dev.deckle.ops.Joining;
import dev.deckle.ops.Reshaping;
import dev.deckle.ops.Slicing;
import dev.deckle.tensor.Tensor;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;

/** Whatever takes a value apart has an inverse that loses nothing. */
@PropertyDefaults(tries = 300)
class RoundTripTest {
    @Property(seed = "1")
    void components(@ForAll long seed) {
        Object value = new RandomRecords(seed).value();
        assertThat(whole(rebuilt(TypeSpec.of(value), value))).isEqualTo(whole(value));
    }

    /** Down to dense tensors, and up again. */
    private static Object rebuilt(TypeSpec spec, Object value) {
        if (spec instanceof TensorSpec) {
            spec.check(value);
            return value;
        }
        List<Object> components = spec.toComponents(value);
        return spec.fromComponents(IntStream.range(0, components.size())
                .mapToObj(i -> rebuilt(spec.componentSpecs().get(i), components.get(i)))
                .toList());
    }

    @Property(seed = "2")
    void tensorLists(@ForAll long seed) {
        Object value = new RandomRecords(seed).value();
        TypeSpec spec = TypeSpec.of(value);
        List<Tensor> tensors = spec.toTensorList(value);

        assertThat(tensors).hasSameSizeAs(spec.flatTensorSpecs()).hasSameSizeAs(spec.fullTypes());
        IntStream.range(0, tensors.size())
                .forEach(i -> spec.flatTensorSpecs().get(i).check(tensors.get(i)));
        assertThat(whole(spec.fromTensorList(tensors))).isEqualTo(whole(value));
    }

    @Property(seed = "3")
    void theRowsOfABatchedTensorListEncodeTheRows(@ForAll long seed) {
        Object value = new RandomRecords(seed).batch();
        TypeSpec spec = TypeSpec.of(value);
        List<Tensor> tensors = spec.toBatchedTensorList(value);

        List<Object> rows = IntStream.range(0, spec.nrows(value))
                .mapToObj(row -> contents(spec.unbatch()
                        .fromTensorList(tensors.stream()
                                .map(tensor -> Slicing.row(tensor, row))
                                .toList())))
                .toList();
        assertThat(rows).isEqualTo(contents(value));
        assertThat(whole(spec.fromTensorList(tensors))).isEqualTo(whole(value));
    }

    @Property(seed = "4")
    void stackedTensorListsEncodeTheBatch(@ForAll long seed) {
        Object value = new RandomRecords(seed).value();
        TypeSpec spec = TypeSpec.of(value);
        List<Tensor> stacked = spec.toTensorList(value).stream()
                .map(tensor -> Joining.stack(List.of(tensor, tensor), 0))
                .toList();

        assertThat(whole(spec.batch(2).fromTensorList(stacked)))
                .containsExactly(spec.batch(2), List.of(contents(value), contents(value)));
        assertThat(spec.batch(2).unbatch()).isEqualTo(spec);
    }

    @Property(seed = "5")
    void variantsOfAnyRank(@ForAll long seed) {
        if (new RandomRecords(seed).batch() instanceof Tensor tensor && tensor.isRagged()) {
            Tensor rows = Variants.encode(tensor, true);
            Tensor grid = Reshaping.reshape(Joining.concat(List.of(rows, rows), 0), 2, 1, rows.size());

            Tensor decoded = Variants.decode(
                    grid,
                    tensor.dtype(),
                    tensor.raggedRank() + 2,
                    tensor.shape().rowSplitsDType());
            assertThat(decoded.toList()).isEqualTo(List.of(List.of(tensor.toList()), List.of(tensor.toList())));
        }
    }

    @Property(seed = "6")
    void json(@ForAll long seed) {
        Object value = new RandomRecords(seed).batch();
        TypeSpec spec = TypeSpec.of(value);
        List<Tensor> encoded = spec.toBatchedTensorList(value).stream()
                .map(tensor -> (Tensor) throughJson(tensor))
                .toList();

        assertThat(whole(throughJson(value))).isEqualTo(whole(value));
        assertThat(throughJson(spec)).isEqualTo(spec);
        assertThat(throughJson(spec.unbatch())).isEqualTo(spec.unbatch());
        assertThat(whole(spec.fromTensorList(encoded))).isEqualTo(whole(value));
    }

    private static Object throughJson(Object value) {
        return ValueReader.input(JsonText.parse(ValueWriter.write(Long.MAX_VALUE, out -> out.value(value))));
    }

    @Property(seed = "7")
    void listsAndMaps(@ForAll long seed) {
        StructuredTensor records = new RandomRecords(seed).records();
        StructuredTensor read = StructuredTensor.fromRecords(records.toRecords(), StructuredSpec.of(records));

        assertThat(read.toRecords()).isEqualTo(records.toRecords());
        StructuredSpec.of(records).check(read);
    }
}
