package dev.deckle.library.structured;

import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.interpreter.registry.Arguments;
import dev.deckle.interpreter.registry.Names;
import dev.deckle.library.tensors.Operands;
import dev.deckle.library.tensors.Specifiers;
import dev.deckle.structured.Variants;
import dev.deckle.tensor.Tensor;

/** A ragged tensor to and from a tensor of dtype variant. */
final class VariantNames {
    private VariantNames() {}

    static void declare(Names names) {
        var type = names.type("tf.RaggedTensor", Tensor.class);
        type.method("_to_variant(batched_input=False, name=None)")
                .help("A variant scalar that holds it or, if batched, a variant vector that holds each of its rows.")
                .example(SpecNames.ROWS + "._to_variant(batched_input=True)")
                .body((self, args) -> Variants.encode(self, args.asBoolean("batched_input")));
        type.staticMethod(
                        "_from_variant(variant, dtype, output_ragged_rank, input_ragged_rank=None, row_splits_dtype=tf.int64, name=None)")
                .help(
                        "The ragged tensor whose outer dimensions are a variant tensor's, and whose inner ones its elements'.")
                .example("RaggedTensor._from_variant(" + SpecNames.ROWS + "._to_variant(True)[::-1], tf.int32, 1)")
                .body(VariantNames::decode);
    }

    private static Tensor decode(Arguments args) {
        Tensor variant = Operands.tensor(args, "variant");
        int raggedRank = args.asInt("output_ragged_rank");
        if (!args.isNone("input_ragged_rank") && args.asLong("input_ragged_rank") + variant.rank() != raggedRank) {
            throw VALUE_ERROR.of(
                    "output_ragged_rank = %d must be input_ragged_rank = %d plus %d, the rank of the variant",
                    raggedRank, args.asLong("input_ragged_rank"), variant.rank());
        }
        return Variants.decode(
                variant,
                args.get("dtype", Specifiers::dtype),
                Math.max(raggedRank, 0),
                args.get("row_splits_dtype", Specifiers::indexDType));
    }
}
