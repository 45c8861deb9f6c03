package dev.deckle.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SparseFormsTest {
    private static Object read(String json) {
        return ValueReader.input(JsonText.parse(json.replace('\'', '"').getBytes(UTF_8)));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'kind':'sparse','dtype':'string','shape':[10000000000,2],'indices':[[7,1],[0,0]],'values':['a','b']}",
                "{'kind':'sparse','dtype':'float32','shape':[2,3],'indices':[],'values':[]}"
            })
    void isWrittenAsItWasRead(String json) {
        byte[] written = ValueWriter.write(Long.MAX_VALUE, out -> out.value(read(json)));
        assertThat(new String(written, UTF_8).replace('"', '\'')).isEqualTo(json);
    }

    @Test
    void refusesAnIndexOutsideTheShape() {
        assertThatThrownBy(() -> read("{'kind':'sparse','dtype':'int32','shape':[2],'indices':[[2]],'values':[1]}"))
                .hasMessageContaining("indices[0] = [2] is outside");
    }
}
