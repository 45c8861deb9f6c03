package dev.deckle.interpreter.value;

import java.util.Locale;

/** What {@code keys()}, {@code values()} and {@code items()} return: a live view of a dict. */
public record DictView(PyDict dict, Part part) {
    /** The part of each entry that a view shows. */
    public enum Part {
        KEYS,
        VALUES,
        ITEMS
    }

    public String typeName() {
        return "dict_" + part.name().toLowerCase(Locale.ROOT);
    }

    public PyIterator pyIterator(boolean backwards) {
        return switch (part) {
            case KEYS -> dict.pyIterator("dict_keyiterator", backwards, (key, value) -> key);
            case VALUES -> dict.pyIterator("dict_valueiterator", backwards, (key, value) -> value);
            case ITEMS -> dict.pyIterator("dict_itemiterator", backwards, PyTuple::pair);
        };
    }
}
