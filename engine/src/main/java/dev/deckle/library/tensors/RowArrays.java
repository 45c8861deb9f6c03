package dev.deckle.library.tensors;

import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.registry.Names;
import dev.deckle.interpreter.value.PyList;
import dev.deckle.interpreter.value.PySlice;
import dev.deckle.interpreter.value.PyTuple;
import dev.deckle.tensor.TensorFormat;
import java.util.AbstractList;
import java.util.RandomAccess;

/** NumPy's array of objects, as a ragged tensor's {@code numpy()} gives it. Being a list, it converts as one does. */
final class RowArrays extends AbstractList<Object> implements RandomAccess {
    private static final String EXAMPLE = "tf.ragged.constant([[1, 2], [3]]).numpy()";

    private final PyList rows;

    RowArrays(PyList rows) {
        this.rows = rows;
    }

    static void declare(Names names) {
        var type = names.type("RowArrays", RowArrays.class)
                .hidden()
                .named("ndarray")
                .length(RowArrays::size)
                .pyIterator(self -> self.rows.pyIterator())
                .getItem(RowArrays::item)
                .str(self -> TensorFormat.objectsStr(self.size(), row -> Py.repr(self.get(row))))
                .repr(self -> TensorFormat.objectsRepr(self.size(), row -> Py.repr(self.get(row))));
        type.property("shape")
                .help("The number of rows, as a tuple.")
                .example(EXAMPLE + ".shape")
                .get(self -> PyTuple.of((long) self.size()));
        type.property("ndim")
                .help("1, since each row is one object.")
                .example(EXAMPLE + ".ndim")
                .get(self -> 1);
        type.method("tolist()")
                .help("A list of the rows' arrays.")
                .example(EXAMPLE + ".tolist()")
                .body((self, args) -> PyList.from(self.rows));
    }

    private Object item(Object key) {
        return key instanceof PySlice slice ? new RowArrays((PyList) rows.slice(slice)) : Py.getItem(rows, key);
    }

    @Override
    public Object get(int index) {
        return rows.get(index);
    }

    @Override
    public int size() {
        return rows.size();
    }
}
