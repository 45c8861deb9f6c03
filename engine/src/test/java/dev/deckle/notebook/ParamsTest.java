package dev.deckle.notebook;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deckle.notebook.Param.Dropdown;
import dev.deckle.notebook.Param.Field;
import dev.deckle.notebook.Param.Option;
import dev.deckle.notebook.Param.Slider;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ParamsTest {
    private static Param only(String source) {
        Params params = Params.of(source);
        assertThat(params.faults()).isEmpty();
        assertThat(params.all()).hasSize(1);
        return params.all().get(0);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "x = 0.5 #@param {type:\"slider\", min:-1, max:1, step:0.1}",
                "x=.5 # @param {\"type\":\"slider\",\"min\":-1,\"max\":1,\"step\":0.1}\r\n",
                "x: float = 5e-1  #@param {type: 'slider', min: -1., max: 1, step: .1,} how far",
                "if True:\n    x = 0.5 #@param {type:\"slider\", min:\"-1\", max:1, step:0.1}"
            })
    void readsASliderAsColabWritesIt(String source) {
        Param param = only(source);

        assertThat(param.name()).isEqualTo("x");
        assertThat(param.value()).isEqualTo(0.5);
        assertThat(param.control()).isEqualTo(new Slider(-1, 1, 0.1));
    }

    @Test
    void placesTheValueInItsLine() {
        Param param = only("# é\nname = 'a # b'  #@param {type: \"string\"}");

        assertThat(param.value()).isEqualTo("a # b");
        assertThat(param.place()).isEqualTo(new Param.Place(2, 4, 7, 14));
    }

    @Test
    void choosesAControlByTheValue() {
        assertThat(Params.of("a = 1 #@param\nb = True #@param\nc = 'x' #@param a remark\nd = [1] #@param")
                        .all())
                .extracting(Param::control)
                .containsExactly(Field.NUMBER, Field.BOOLEAN, Field.STRING, Field.RAW);
    }

    @Test
    void readsDropdowns() {
        assertThat(only("m = 'a' #@param ['a', 'b\"'] {allow-input: true}").control())
                .isEqualTo(
                        new Dropdown(List.of(new Option("a", "\"a\""), new Option("b\"", "\"b\\\"\"")), false, true));
        assertThat(only("t = tf.int32 #@param [\"tf.int32\", 2, true] {type: \"raw\"}")
                        .control())
                .isEqualTo(new Dropdown(
                        List.of(new Option("tf.int32", "tf.int32"), new Option("2", "2"), new Option("True", "True")),
                        true,
                        false));
    }

    @Test
    void ignoresStringsAndOtherComments() {
        assertThat(Params.of("s = '''\nx = 1 #@param\n'''\nt = 'y = 2 #@param'\n# z = 3 #@param"))
                .isEqualTo(new Params(List.of(), List.of()));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "x = 1 #@param {type: slider}",
                "x = 1 #@param {type: 'knob'}",
                "x = 1 #@param {type: 'slider', min: 2, max: 1}",
                "x = 1 #@param {type: 'slider', min: []}",
                "x = 1 #@param {type: 'slider', max: 1e999}",
                "x = 1 #@param {type: 'slider'",
                "x = 1 #@param []",
                "x = #@param",
                "x == 1 #@param",
                "f(\nx = 1, #@param\n)"
            })
    void saysWhyThereIsNoControl(String source) {
        assertThat(Params.of(source).all()).isEmpty();
        assertThat(Params.of(source).faults()).singleElement().asString().contains("makes no control");
    }
}
