package dev.deckle.library.tensors;

import dev.deckle.interpreter.registry.Names;

/** Declares the names of dense and ragged tensors, their ops and their gradients. */
public final class TensorNames {
    private TensorNames() {}

    public static void declare(Names names) {
        names.module("tf.math").help("Elementwise functions and reductions.");
        names.module("tfp.math").help("Numerical functions.");
        names.module("tf.nn").help("Activations, losses and lookups.");
        names.module("tf.bitwise").help("Operations on the bits of integers.");
        names.module("tf.dtypes").help("The types of a tensor's elements.");
        names.module("tf.ragged").help("Ops that make or need ragged tensors.");
        names.module("tf.experimental").help("Row partitions, ragged shapes and structured tensors.");
        names.module("tf.debugging").help("Assertions about tensors.");
        DTypeNames.declare(names);
        ShapeNames.declare(names);
        RaggedShapeNames.declare(names);
        TensorMembers.declare(names);
        RowArrays.declare(names);
        CreationNames.declare(names);
        ElementwiseNames.declare(names);
        ReductionNames.declare(names);
        ArrangingNames.declare(names);
        SelectingNames.declare(names);
        PlacingNames.declare(names);
        DerivedMathNames.declare(names);
        NetworkNames.declare(names);
        TensorArray.declare(names);
        RowPartitionNames.declare(names);
        RaggedFactories.declare(names);
        RaggedMembers.declare(names);
        RaggedNames.declare(names);
        VariableNames.declare(names);
        GradientNames.declare(names);
        CustomGradientFunction.declare(names);
        OptimizerNames.declare(names);
        AssertionNames.declare(names);
    }
}
