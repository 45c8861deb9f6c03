"""The module dk on real TensorFlow. An exported notebook carries the imports, and the definitions that it needs."""

import base64
import gzip
import json

import numpy as np
import tensorflow as tf
from tensorflow.python.ops.structured import structured_array_ops  # noqa: F401

FILES = {}


def load(name):
    if name not in FILES:
        raise FileNotFoundError(
            f"{name!r} did not come with this notebook: it was missing, too large, or not loaded at the time of export"
        )
    return _decode(json.loads(gzip.decompress(base64.b64decode(FILES[name]))))


def _decode(form):
    """A tensor from the JSON that Deckle's REST API would give for it."""
    shape = form["shape"]
    if form["kind"] == "structured":
        fields = {name: _decode(field) for name, field in form["fields"].items()}
        if fields:
            return tf.experimental.StructuredTensor.from_fields_and_rank(fields, len(shape))
        splits = [np.int64(rows["row_splits"]) for rows in form.get("row_partitions", [])]
        rows = [tf.experimental.RowPartition.from_row_splits(level) for level in splits]
        return tf.experimental.StructuredTensor.from_fields(
            {}, shape, None if rows or not shape else shape[0], rows or None
        )
    values, lengths = [form["data"]], []
    for _ in shape:
        lengths.append([len(row) for row in values])
        values = [value for row in values for value in row]
    if form["dtype"] == "string":
        values = [base64.b64decode(text["base64"]) if isinstance(text, dict) else text.encode() for text in values]
    ragged_rank = form.get("ragged_rank", 0)
    flat = np.array(values, object if form["dtype"] == "string" else form["dtype"])
    flat_shape = [sum(lengths[ragged_rank]), *shape[ragged_rank + 1 :]] if shape else []
    tensor = tf.constant(flat.reshape(flat_shape), tf.as_dtype(form["dtype"]))
    for axis in range(ragged_rank, 0, -1):
        if shape[axis] is None:
            tensor = tf.RaggedTensor.from_row_lengths(tensor, np.int64(lengths[axis]))
        else:
            tensor = tf.RaggedTensor.from_uniform_row_length(tensor, np.int64(shape[axis]), len(lengths[axis]))
    return tensor


def group_by(table, field):
    named = isinstance(field, str) or (isinstance(field, (list, tuple)) and isinstance(field[0], str))
    numbers = {}
    keys = np.asarray(table.field_value(field) if named else field).tolist()
    groups = np.int64([numbers.setdefault(key if key == key else None, len(numbers)) for key in keys])
    rows = tf.experimental.RowPartition.from_row_lengths(np.bincount(groups))
    return tf.gather(table, np.argsort(groups, kind="stable")).partition_outer_dimension(rows)


def broadcast_tensors(tensors):
    tensors = [t if isinstance(t, tf.RaggedTensor) else tf.convert_to_tensor(t) for t in tensors]
    if not tensors:
        raise ValueError("there must be at least one tensor")
    if len({t.dtype for t in tensors}) > 1 or tensors[0].dtype.name not in "bool int32 int64 float32 float64".split():
        raise TypeError("the tensors must have one dtype: bool, int32, int64, float32 or float64")
    shape = tf.shape(tensors[0], tf.int64)
    for tensor in tensors[1:]:
        shape = tf.broadcast_dynamic_shape(shape, tf.shape(tensor, tf.int64))
    return [tf.broadcast_to(tensor, shape) for tensor in tensors]


def full_types(spec):
    from tensorflow.python.framework import type_utils

    def name(full_type):
        label = type(full_type).DESCRIPTOR.fields_by_name["type_id"].enum_type.values_by_number[full_type.type_id].name
        return f"{label}[{', '.join(map(name, full_type.args))}]" if full_type.args else label

    return [name(full_type) for full_type in type_utils.fulltypes_for_flat_tensors(spec)]


def coercible_tensor(d, convert_to_tensor_fn="sample", return_value=False):
    import tensorflow_probability as tfp
    from tensorflow_probability.python.layers.internal.distribution_tensor_coercible import _TensorCoercible

    if not isinstance(d, tfp.distributions.Distribution):
        raise TypeError("d must be a distribution")
    named = isinstance(convert_to_tensor_fn, str)
    coercible = _TensorCoercible(d, (lambda d: getattr(d, convert_to_tensor_fn)()) if named else convert_to_tensor_fn)
    value = coercible._value()
    type(coercible).shape = property(lambda self: self._value().shape)  # TFP 0.23 gives a method
    value._tfp_distribution = coercible
    return (coercible, value) if return_value else coercible


class TensorTuple(tuple):
    def __new__(cls, sequence):
        return super().__new__(cls, map(convert_to_tensor_or_composite, sequence))


def convert_to_tensor_or_composite(value, dtype=None, name=None):
    if isinstance(value, (TensorTuple, tf.__internal__.CompositeTensor)):
        return value
    try:
        return tf.convert_to_tensor(value, dtype)
    except (TypeError, ValueError, tf.errors.InvalidArgumentError):
        if dtype is None and isinstance(value, (list, tuple)):
            return TensorTuple(value)
        raise


def check(value, expected, rtol=1e-4, atol=1e-6):
    if hasattr(expected, "log_prob"):
        assert type(value) is type(expected), f"got {value}, expected {expected}"
        draws = expected.sample(8, seed=[0, 0])
        value, expected = value.log_prob(draws), expected.log_prob(draws)
    if tf.is_tensor(value) and tf.is_tensor(expected) and hasattr(value, "dtype") and hasattr(expected, "dtype"):
        assert value.dtype == expected.dtype, f"got {value.dtype.name}, expected {expected.dtype.name}"
    value, expected = _plain(value), _plain(expected)
    if isinstance(value, dict) and isinstance(expected, dict):
        assert value.keys() == expected.keys(), f"got the keys {list(value)}, expected {list(expected)}"
        value, expected = [value[key] for key in expected], list(expected.values())
    if isinstance(value, list) and isinstance(expected, list):
        assert len(value) == len(expected), f"got {len(value)} items, expected {len(expected)}"
        for pair in zip(value, expected):
            check(*pair, rtol, atol)
    elif {type(value), type(expected)} in ({float}, {float, int}):
        assert np.isclose(value, expected, rtol, atol, equal_nan=True), f"got {value}, expected {expected}"
    else:
        assert value == expected, f"got {value!r}, expected {expected!r}"


def _plain(value):
    """Python's own lists, dicts, numbers and bytes in place of the outermost tensor or collection."""
    if isinstance(value, tf.experimental.StructuredTensor):
        return value.to_pyval()
    if isinstance(value, tf.RaggedTensor):
        return value.to_list()
    if isinstance(value, tf.experimental.RowPartition):
        value = value.row_splits()
    if isinstance(value, tf.SparseTensor):
        value = tf.sparse.to_dense(tf.sparse.reorder(value))
    if isinstance(value, (tf.Tensor, tf.Variable, np.ndarray, np.generic)):
        return np.asarray(value).tolist()
    if isinstance(value, (tuple, tf.data.Dataset)):
        return list(value)
    return value.encode() if isinstance(value, str) else value


def solution(name):
    raise NotImplementedError("a model answer is there only while Deckle grades a lab")


def _accept_ragged_values():
    """Lets distributions of scalars take ragged values, as they do in Deckle."""
    import tensorflow_probability as tfp

    def over_rows(method):
        def call(self, value, *args, **kwargs):
            if not isinstance(value, tf.RaggedTensor) or self.event_shape != []:
                return method(self, value, *args, **kwargs)
            if self.batch_shape == []:
                return value.with_flat_values(method(self, value.flat_values, *args, **kwargs))
            padded = value.to_tensor(tf.stop_gradient(tf.reduce_max(value.flat_values)))
            result = tf.ensure_shape(method(self, padded, *args, **kwargs), padded.shape)
            return tf.RaggedTensor.from_tensor(result, value.nested_row_lengths())

        return call

    base = tfp.distributions.Distribution
    for name in "log_prob prob log_cdf cdf log_survival_function survival_function quantile".split():
        setattr(base, f"_call_{name}", over_rows(getattr(base, f"_call_{name}")))
