package dev.deckle.io;

import static dev.deckle.io.Samples.data;
import static dev.deckle.io.Samples.fixture;
import static dev.deckle.io.Samples.type;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.primitives.Bytes;
import dev.deckle.runtime.Evaluation;
import dev.deckle.runtime.Limits;
import dev.deckle.runtime.RandomState;
import dev.deckle.structured.StructuredTensor;
import dev.deckle.tensor.Tensor;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Arrow and NumPy files, as pyarrow and NumPy wrote them. */
class BinaryFilesTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "nested.arrow",
                "nested-batches.arrows",
                "nested-lz4.feather",
                "nested-zstd.feather",
                "nested-legacy.arrows"
            })
    void readsListsStructsAndNulls(String name) {
        Loaded loaded = fixture(name);
        assertThat(type(loaded.value()))
                .isEqualTo("(3,){id:int32(3,) tags:string(3, None) point:float32(3, 2)"
                        + " visits:(3, None){n:float64(3, None) ok:bool(3, None)} color:string(3,)}");
        assertThat(data(loaded.value()))
                .isEqualTo(
                        "[{id:1,tags:['a','é'],point:[1.0,2.0],visits:[{n:1.0,ok:true}],color:'red'},"
                                + "{id:2,tags:[],point:[3.0,4.0],visits:[],color:'blue'},"
                                + "{id:3,tags:['c'],point:[5.0,6.0],visits:[{n:'NaN',ok:false},{n:'NaN',ok:false}],color:'red'}]");
        assertThat(String.join("\n", loaded.notices())).contains("'tags'", "'visits.n'");
    }

    @Test
    void readsLz4OfSeveralBlocks() {
        Tensor column = (Tensor) ((StructuredTensor) fixture("long-lz4.feather").value())
                .fields()
                .get("n");
        assertThat(column.toLongArray())
                .isEqualTo(LongStream.range(0, 20_000).map(i -> i % 300).toArray());
    }

    /** Each states the size to which it expands in the 8 bytes before its codec's mark. */
    @ParameterizedTest
    @CsvSource({"nested-lz4.feather, 04224d18", "nested-zstd.feather, 28b52ffd"})
    void chargesAStatedSizeBeforeBelievingIt(String name, String mark) {
        byte[] file = Samples.bytes(name);
        int at = Bytes.indexOf(file, HexFormat.of().parseHex(mark)) - Long.BYTES;
        ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN).putLong(at, 1500 << 20);
        Limits limits = Limits.personal().withMemoryBytes(1 << 20);
        assertThatThrownBy(() -> Evaluation.run(limits, RandomState.seeded(0), () -> DataFiles.read(name, file)))
                .hasMessageContaining("needs 1,500 MB");
    }

    @Test
    void readsAPath() throws IOException {
        Loaded loaded = DataFiles.read(Path.of("src/test/resources/dev/deckle/io/cube.npy"));
        assertThat(loaded.tensor().size()).isEqualTo(12);
        assertThatThrownBy(loaded::records).hasMessageContaining("take it with tensor()");
    }

    @Test
    void aTableWithNoRowsKeepsItsDtypes() {
        assertThat(type(fixture("no-rows.arrow").value()))
                .contains("id:int32(0,)", "point:float32(0, 2)", "color:string(0,)");
    }

    @Test
    void readsTheOtherArrowTypes() {
        assertThat(data(fixture("types.arrow").value()))
                .isEqualTo("[{i16:-3,u32:4294967295,f16:-1.5,view:'short',large:['x'],window:[1,2],day:'2024-02-29',"
                        + "utc:'1969-12-31T23:59:59.999Z',price:-12.5,pairs:[{key:'k',value:1}],nothing:'NaN'},"
                        + "{i16:4,u32:0,f16:5.9604645E-8,view:'longer than twelve bytes',large:[],window:[3],"
                        + "day:'1969-12-31',utc:'1970-01-01T00:00:01.5Z',price:0.01,pairs:[],nothing:'NaN'}]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            cube.npy                    | int32(2, 3, 2) | [[[0,1],[2,3],[4,5]],[[6,7],[8,9],[10,11]]]
            cube-fortran-big-endian.npy | int32(2, 3, 2) | [[[0,1],[2,3],[4,5]],[[6,7],[8,9],[10,11]]]
            scalar.npy                  | float32()      | 0.5
            flags.npy                   | bool(2,)       | [true,false]
            words.npy                   | string(3,)     | ['é😀','','abc']
            """)
    void readsNumpy(String name, String type, String data) {
        assertThat(type(fixture(name).value())).isEqualTo(type);
        assertThat(data(fixture(name).value())).isEqualTo(data);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            too-large.arrow | field 'id': 9223372036854775808 is too large
            union.arrow     | field 'u': no tensor has Arrow's type Union
            objects.npy     | holds Python objects
            records.npy     | holds records
            """)
    void refusesWhatNoTensorHolds(String name, String cause) {
        assertThatThrownBy(() -> fixture(name)).hasMessageContaining(cause);
    }

    @ParameterizedTest
    @ValueSource(strings = {"nested.arrow", "nested-batches.arrows", "cube.npy"})
    void refusesAFileThatIsCutShort(String name) {
        byte[] whole = Samples.bytes(name);
        assertThatThrownBy(() -> DataFiles.read(name, Arrays.copyOf(whole, whole.length - 20)))
                .hasMessageContaining("cut short");
    }
}
