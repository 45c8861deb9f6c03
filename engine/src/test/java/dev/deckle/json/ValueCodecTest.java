package dev.deckle.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deckle.interpreter.Interpreter;
import dev.deckle.library.Library;
import dev.deckle.runtime.DeckleException;
import dev.deckle.structured.StructuredTensor;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ValueCodecTest {
    private static Object read(String json) {
        return ValueReader.input(JsonText.parse(json.replace('\'', '"').getBytes(UTF_8)));
    }

    private static String write(Object value) {
        return new String(ValueWriter.write(Long.MAX_VALUE, out -> out.value(value)), UTF_8).replace('"', '\'');
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            [9007199254740993]  | {'kind':'tensor','dtype':'int64','shape':[1],'data':[9007199254740993]}
            [0.1, 'NaN']        | {'kind':'tensor','dtype':'float64','shape':[2],'data':[0.1,'NaN']}
            ['NaN']             | {'kind':'tensor','dtype':'string','shape':[1],'data':['NaN']}
            [[1], []]           | {'kind':'ragged','dtype':'int64','shape':[2,null],'ragged_rank':1,'row_splits_dtype':'int64','data':[[1],[]]}
            [{'a': true}]       | {'kind':'structured','shape':[1],'fields':{'a':{'kind':'tensor','dtype':'bool','shape':[1],'data':[true]}}}
            'NaN'               | 'NaN'
            100000000000000000000000 | 100000000000000000000000
            {'base64': '/w=='}  | {'base64':'/w=='}
            [[{'kind': 'dtype', 'name': 'bool'}]] | [[{'kind':'dtype','name':'bool'}]]
            [{'kind': 'cat'}]   | {'kind':'structured','shape':[1],'fields':{'kind':{'kind':'tensor','dtype':'string','shape':[1],'data':['cat']}}}
            {'kind': 'sparse_spec', 'dtype': 'int8', 'shape': [null]} | {'kind':'sparse_spec','dtype':'int8','shape':[null]}
            {'kind': 'ragged_shape', 'row_partitions': [{'row_splits': [0, 3]}], 'inner_shape': [3, 2]} | {'kind':'ragged_shape','dtype':'int64','row_partitions':[{'kind':'row_partition','dtype':'int64','row_splits':[0,3]}],'inner_shape':[3,2]}
            {'a': null}         | {'kind':'dict','items':{'a':null}}
            {'data': 0.1, 'dtype': 'float32', 'kind': 'tensor'} | {'kind':'tensor','dtype':'float32','shape':[],'data':0.10000000149011612}
            {'kind': 'tensor', 'dtype': 'int8', 'shape': [0, 3], 'data': []} | {'kind':'tensor','dtype':'int8','shape':[0,3],'data':[]}
            """)
    void readsAndWrites(String given, String written) {
        assertThat(write(read(given))).isEqualTo(written);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'kind': 'tensor', 'dtype': 'int32', 'data': [1, 2147483648]}    | at [1]: int32 cannot hold the number 2147483648
            {'kind': 'tensor', 'dtype': 'int64', 'data': [0.5]}              | int64 cannot hold the number 0.5
            {'kind': 'tensor', 'dtype': 'float32', 'data': 1e39}             | float32 cannot hold
            {'kind': 'tensor', 'dtype': 'int64', 'data': [[1], []]}          | use the kind "ragged"
            {'kind': 'tensor', 'dtype': 'int64', 'shape': [3], 'data': [1]}  | has the size 3
            {'kind': 'tensor', 'dtype': 'float', 'data': 1}                  | is not one of
            {'kind': 'tensor', 'data': 1}                                    | "dtype" is missing
            {'kind': 'tenser'}                                               | the kind is the text "tenser"
            {'kind': 'row_partition', 'row_splits': [0, 3, 2]}               | row_splits[2]
            [{'a': 1, 'a': 2}]                                               | the key "a" twice
            [1, null]                                                        | a tensor has no gaps
            [1, 'x']                                                         | at [1]: found the text "x"
            """)
    void refusesWithThePlace(String given, String cause) {
        assertThatThrownBy(() -> read(given))
                .isInstanceOf(DeckleException.class)
                .hasMessageContaining(cause);
    }

    @Test
    void noKeyIsLost() {
        assertThatThrownBy(() -> read("{'a': {'b': 1, 'b': 2}}")).isInstanceOf(MalformedJson.class);
        Object dict = new Interpreter(Library.standard()).run("cell", "{1: 2, '1': 3}");
        assertThat(write(dict)).isEqualTo("{'kind':'object','repr':'{1: 2, '1': 3}'}");
        assertThatThrownBy(() -> Export.JSON.write(dict)).hasMessageContaining("the same as text");
    }

    @ParameterizedTest
    @EnumSource(names = {"ARROW", "CSV"})
    void aNameThatIsNotUnicodeIsRefused(Export format) {
        Object records = StructuredTensor.fromFields(Map.of("\ud800", Tensor.vector(1L)), Shape.of(1));
        assertThatThrownBy(() -> format.write(records)).hasMessageContaining("half of a");
    }

    @Test
    void aStreamedDocumentIsTheSameText() throws IOException {
        Tensor large = Tensor.vector(LongStream.range(0, 9000).toArray());
        Consumer<ValueWriter> content =
                out -> out.value(List.of(large, "between", large.partitionedBy(RowPartition.fromRowLengths(9000, 0))));
        JsonDocument document = JsonDocument.of(Long.MAX_VALUE, content);
        ByteArrayOutputStream sent = new ByteArrayOutputStream();
        document.writeTo(sent);
        assertThat(document.length()).isEmpty();
        assertThat(sent.toByteArray()).isEqualTo(ValueWriter.write(Long.MAX_VALUE, content));
        assertThatThrownBy(() -> JsonDocument.of(50_000, content)).hasMessageContaining("too large to send");
    }
}
