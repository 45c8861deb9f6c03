package dev.deckle.structured;

/** A value that is made of tensors. Its spec is all that nests, tapes, datasets and {@code map_fn} need of it. */
public interface Composite {
    TypeSpec typeSpec();
}
