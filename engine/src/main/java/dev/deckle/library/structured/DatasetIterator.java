package dev.deckle.library.structured;

import static dev.deckle.runtime.ErrorKind.OUT_OF_RANGE;
import static dev.deckle.runtime.ErrorKind.STOP_ITERATION;

import dev.deckle.interpreter.registry.Names;
import dev.deckle.interpreter.value.PyIterator;
import dev.deckle.library.tensors.TensorMembers;
import dev.deckle.runtime.Budget;
import dev.deckle.runtime.ErrorKind;
import dev.deckle.structured.data.Cursor;
import dev.deckle.structured.data.Dataset;
import dev.deckle.tensor.Tensor;
import org.jspecify.annotations.Nullable;

/** One pass over a dataset, as Python sees it. */
final class DatasetIterator extends PyIterator {
    private final Cursor elements;
    private final boolean givesArrays;

    private DatasetIterator(Dataset dataset, boolean givesArrays) {
        super(givesArrays ? "NumpyIterator" : "OwnedIterator");
        this.elements = dataset.open();
        this.givesArrays = givesArrays;
    }

    static void declare(Names names) {
        var dataset = names.type(DatasetSources.TYPE, Dataset.class);
        dataset.pyIterator(self -> new DatasetIterator(self, false));
        dataset.method("as_numpy_iterator()")
                .help("An iterator over the elements, with NumPy arrays for their tensors.")
                .example("list(" + DatasetSources.NUMBERS + ".as_numpy_iterator())")
                .body((self, args) -> new DatasetIterator(self, true));
        var type = names.type("tf.data.Iterator", DatasetIterator.class)
                .help("One pass over a dataset.")
                .example("next(iter(" + DatasetSources.ROWS + "))");
        type.method("get_next()")
                .help("The next element; OutOfRangeError at the end.")
                .example("iter(" + DatasetSources.ROWS + ").get_next()")
                .body((self, args) -> self.nextOr(OUT_OF_RANGE));
        type.method("next()")
                .help("The next element; StopIteration at the end.")
                .example(DatasetSources.NUMBERS + ".as_numpy_iterator().next()")
                .body((self, args) -> self.nextOr(STOP_ITERATION));
    }

    @Override
    public @Nullable Object next() {
        try (Budget.Hold ignored = Budget.current().hold(elements)) {
            Object element = elements.next();
            return element == null ? null : Values.outward(element, leaf -> givesArrays ? arrays(leaf) : leaf);
        }
    }

    private static Object arrays(Object leaf) {
        return leaf instanceof Tensor tensor ? TensorMembers.numpy(tensor) : leaf;
    }

    private Object nextOr(ErrorKind end) {
        Object element = next();
        if (element == null) {
            throw end.of("the dataset has no more elements");
        }
        return element;
    }
}
