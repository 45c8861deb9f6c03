package dev.deckle.library.structured;

import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.registry.Arguments;
import dev.deckle.interpreter.registry.Names;
import dev.deckle.interpreter.value.PyTuple;
import dev.deckle.library.tensors.Nests;
import dev.deckle.library.tensors.NumpyArray;
import dev.deckle.runtime.DeckleException;
import dev.deckle.structured.Places;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** {@code tf.nest}. */
final class NestNames {
    private static final String NEST = "{\"b\": " + SpecNames.ROWS + ", \"a\": (1, 2)}";

    private NestNames() {}

    static void declare(Names names) {
        names.module("tf.nest")
                .help("Lists, tuples and dicts nested to any depth, seen as the sequence of their leaves.");
        names.function("tf.nest.flatten(structure, expand_composites=False)")
                .help("The leaves in order, a dict's by its sorted keys.")
                .example("tf.nest.flatten(" + NEST + ", expand_composites=True)")
                .body(args -> nests(args).leaves(args.get("structure")));
        names.function("tf.nest.pack_sequence_as(structure, flat_sequence, expand_composites=False)")
                .help("A nest like another, around new leaves.")
                .example("tf.nest.pack_sequence_as(" + NEST + ", [7, 8, 9])")
                .body(args -> {
                    Object leaves = args.get("flat_sequence");
                    if (!Nests.PLAIN.isNested(leaves) && !(leaves instanceof NumpyArray)) {
                        throw args.mismatch("flat_sequence", "a list or a tuple");
                    }
                    return nests(args).pack(args.get("structure"), args.asList("flat_sequence"));
                });
        names.function("tf.nest.map_structure(func, *structure, check_types=True, expand_composites=False)")
                .help("A nest like those given, with a function of their leaves at each place.")
                .example("tf.nest.map_structure(lambda x: x * 2, " + NEST + ")")
                .body(NestNames::mapStructure);
        names.function("tf.nest.assert_same_structure(nest1, nest2, check_types=True, expand_composites=False)")
                .help("Raises an error that names the place where two nests differ, if they do.")
                .example("tf.nest.assert_same_structure([1, (2, 3)], [4, (5, 6)])")
                .action(args -> requireAlike(args, args.get("nest1"), args.get("nest2"), 1));
        names.function("tf.nest.is_nested(seq)")
                .help("Whether it is a list, a tuple or a dict.")
                .example("tf.nest.is_nested(" + NEST + ")")
                .body(args -> Nests.PLAIN.isNested(args.get("seq")));
    }

    private static Nests nests(Arguments args) {
        return args.asBoolean("expand_composites") ? Nests.COMPONENTS : Nests.PLAIN;
    }

    private static void requireAlike(Arguments args, Object first, Object other, int position) {
        try {
            nests(args).requireAlike(first, other, args.asBoolean("check_types"));
        } catch (DeckleException e) {
            throw Places.within("structure " + position + " is not nested as structure 0 is", e);
        }
    }

    private static Object mapStructure(Arguments args) {
        Object function = args.asCallable("func");
        PyTuple structures = args.rest();
        if (structures.isEmpty()) {
            throw VALUE_ERROR.of("map_structure needs at least one structure");
        }
        Nests nests = nests(args);
        List<Iterator<Object>> leaves = new ArrayList<>();
        for (Object structure : structures) {
            if (!leaves.isEmpty()) {
                requireAlike(args, structures.get(0), structure, leaves.size());
            }
            leaves.add(nests.leaves(structure).iterator());
        }
        return nests.mapLeaves(
                structures.get(0),
                leaf -> Py.call(function, leaves.stream().map(Iterator::next).toArray()));
    }
}
