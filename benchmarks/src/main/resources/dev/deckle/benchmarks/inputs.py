# The inputs of a scaled example: about n values, in rows of ten on average, spread as `layout` says.
# Deckle runs this file, with those two names set beside its own predefined ones.
# ruff: noqa: F821
rows = n // 10
side = int(n**0.5)
row_ids = {
    "dense": lambda: tf.range(n) // 10,
    "ragged": lambda: tf.random.uniform([n], 0, rows, tf.int32),
    "skewed": lambda: tf.where(tf.range(n) % 2 == 0, rows // 2, tf.random.uniform([n], 0, rows, tf.int32)),
    "empty": lambda: tf.random.uniform([n], 0, max(rows // 100, 1), tf.int32) * 100,
}[layout]()
partition = RowPartition.from_value_rowids(tf.cast(tf.sort(row_ids), tf.int64), rows)


def vector(example, count=n):
    """Random values of the example's kind. Integers are below `rows`, so that they can be indices."""
    sample = tf.constant(tf.nest.flatten(example))
    if sample.dtype == tf.bool:
        return tf.random.uniform([count]) < 0.5
    if sample.dtype == tf.string:
        words = tf.constant([word + str(i).encode() for word in sample.numpy() for i in range(1000)])
        return tf.gather(words, tf.random.uniform([count], 0, len(words), tf.int32))
    if sample.dtype.is_integer:
        return tf.random.uniform([count], int(tf.reduce_min(sample) > 0), rows, sample.dtype)
    sample = tf.boolean_mask(sample, tf.math.is_finite(sample))
    return tf.random.uniform([count], tf.reduce_min(sample), tf.reduce_max(sample), sample.dtype)


def table(example):
    values = vector(example)
    return (
        tf.reshape(values, [rows, 10])
        if layout == "dense"
        else RaggedTensor.from_row_splits(values, partition.row_splits())
    )


def square(example):
    """Symmetric and positive definite."""
    values = tf.reshape(vector(example, side * side), [side, side]) % 3
    return values + tf.transpose(values) + 6 * side * tf.eye(side, dtype=values.dtype)


def as_numpy(tensor):
    array = tensor.numpy()
    return array.astype({tf.float32: np.float64, tf.int32: np.int64}.get(tensor.dtype, array.dtype))


def as_python(tensor):
    if tensor.dtype == tf.string and not isinstance(tensor, tf.RaggedTensor) and tensor.ndim == 1:
        return [word.decode() for word in tensor.numpy()]
    return tensor.to_list() if isinstance(tensor, tf.RaggedTensor) else tensor.numpy().tolist()


def drain(result):
    """Does the work that a lazy result has put off."""
    if isinstance(result, tf.data.Dataset) or (not isinstance(result, type) and hasattr(result, "__next__")):
        for _ in result:
            pass
