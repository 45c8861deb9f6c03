package dev.deckle.library.strings;

import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import com.google.common.base.Splitter;
import dev.deckle.autodiff.Variable;
import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.registry.Arguments;
import dev.deckle.interpreter.registry.Names;
import dev.deckle.interpreter.text.TextBuilder;
import dev.deckle.library.tensors.Nests;
import dev.deckle.library.tensors.NumpyArray;
import dev.deckle.library.tensors.Operands;
import dev.deckle.ops.strings.Summaries;
import dev.deckle.runtime.Bytes;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Tensor;
import dev.deckle.tensor.TensorFormat;
import dev.deckle.tensor.TensorLike;
import java.util.List;

/** How tensors show in {@code print}, {@code repr} and f-strings, and {@code tf.print}. */
public final class PrintingNames {
    private PrintingNames() {}

    public static void declare(Names names) {
        names.type("tf.Tensor", Tensor.class)
                .repr(TensorFormat::repr)
                .str(TensorFormat::str)
                .format(PrintingNames::formatted);
        names.type("tf.RaggedTensor", Tensor.class).repr(TensorFormat::repr);
        names.type("tf.Variable", Variable.class)
                .repr(self -> TensorFormat.variable(self.name(), self.value()))
                .format((self, spec) -> spec.isEmpty() ? Py.str(self) : formatted(self.value(), spec));
        names.function("tf.print(*inputs, output_stream=None, summarize=3, sep=' ', end='\\n', name=None)")
                .unsupported("output_stream")
                .help("Prints tensors as their values alone, showing summarize items at each end of a dimension.")
                .example("tf.print('squares:', tf.range(10) ** 2)")
                .action(args -> {
                    int edgeItems = args.isNone("summarize") ? 3 : args.asInt("summarize");
                    String separator = "";
                    for (Object input : args.rest()) {
                        Py.write(separator
                                + printed(input, edgeItems, args.rest().size() == 1));
                        separator = args.asString("sep");
                    }
                    Py.write(args.asString("end"));
                });
        names.type("Summary", Summary.class).hidden().repr(Summary::text);
        names.function("tf.strings.format(template, inputs, placeholder='{}', summarize=3, name=None)")
                .help("A string with tensors, written as tf.print writes them, in its placeholders.")
                .example("tf.strings.format('{} then {}', (tf.range(3), tf.constant(0.5)))")
                .body(PrintingNames::format);
    }

    /** Stands for a tensor inside a list or dict that is being printed. */
    private record Summary(String text) {}

    /** A field of an f-string shows the values alone. */
    private static String formatted(Tensor x, String spec) {
        return x.dtype() == DType.VARIANT ? TensorFormat.str(x) : Py.format(new NumpyArray(x), spec);
    }

    private static String printed(Object input, int edgeItems, boolean alone) {
        if (alone && input instanceof Tensor x && x.rank() == 0 && x.dtype() == DType.STRING) {
            return x.item().toString();
        }
        return input instanceof String text
                ? text
                : Py.repr(Nests.map(
                        input,
                        leaf -> leaf instanceof TensorLike like && !like.isFlexible()
                                ? new Summary(Summaries.of(like.toTensor(), edgeItems))
                                : leaf));
    }

    private static Tensor format(Arguments args) {
        List<Object> inputs =
                args.get("inputs") instanceof TensorLike ? List.of(args.get("inputs")) : args.asList("inputs");
        String placeholder = args.asString("placeholder");
        List<String> pieces =
                placeholder.isEmpty() ? List.of() : Splitter.on(placeholder).splitToList(args.asString("template"));
        if (pieces.size() != inputs.size() + 1) {
            throw VALUE_ERROR.of(
                    "the template has %d placeholders, but there are %d inputs",
                    Math.max(pieces.size() - 1, 0), inputs.size());
        }
        TextBuilder text = new TextBuilder().append(pieces.get(0));
        for (int i = 0; i < inputs.size(); i++) {
            text.append(Summaries.of(Operands.tensor(inputs.get(i)), args.asInt("summarize")))
                    .append(pieces.get(i + 1));
        }
        return Tensor.scalar(Bytes.utf8(text.toString()));
    }
}
