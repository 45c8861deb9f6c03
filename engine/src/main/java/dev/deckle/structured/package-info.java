/**
 * Tensors of records, and the specs through which any composite value is taken apart, encoded and batched.
 *
 * <p>A {@link dev.deckle.structured.StructuredTensor} stores each field as one tensor, so an op on records is that op on
 * every leaf. A {@link dev.deckle.structured.TypeSpec} says all that nests, variants and datasets need to know of a type.
 */
@NullMarked
package dev.deckle.structured;

import org.jspecify.annotations.NullMarked;
