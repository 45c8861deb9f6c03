package dev.deckle.ops.kernel;

import static dev.deckle.runtime.ErrorKind.INVALID_ARGUMENT;
import static dev.deckle.runtime.ErrorKind.UNIMPLEMENTED;

import dev.deckle.runtime.Parallel;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.IndexMap;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Spans;
import dev.deckle.tensor.Tensor;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The primitives that move elements and compute nothing. Every op that slices, gathers, joins or pads is made of them. */
public final class Moves {
    private Moves() {}

    /** The same elements, in order, in another shape. */
    public static Tensor reshape(Tensor x, Shape shape) {
        return Recording.record(
                "reshape", Tensor.of(shape, x.buffer()), new Copies(x.shape(), IndexMap.line(x.size(), 0, 1)), x);
    }

    /** Element {@code i} of the result is the element of {@code x} to which {@code map} sends {@code i}. */
    public static Tensor take(Tensor x, IndexMap map, Shape shape) {
        Buffer taken = map.isIdentity(x.size()) ? x.buffer() : gathered(x.buffer(), map);
        return Recording.record("take", Tensor.of(shape, taken), new Copies(x.shape(), map), x);
    }

    /** {@code x} repeated to fill {@code shape}. */
    public static Tensor broadcast(Tensor x, Shape shape) {
        return take(x, checkedBroadcast(x.shape(), shape), shape);
    }

    private static IndexMap checkedBroadcast(Shape from, Shape to) {
        if (!Broadcast.shape(from, to).sameRows(to)) {
            throw INVALID_ARGUMENT.of(
                    "the shape %s does not broadcast to %s; only a dimension of size 1 can grow, and none can shrink",
                    from, to);
        }
        return Broadcast.map(from, to);
    }

    private static Buffer gathered(Buffer source, IndexMap map) {
        Buffer result = Buffer.allocate(source.dtype(), map.size());
        if (source.size() == 1 && map.size() > 0) {
            source.copyTo(0, result, 0, 1);
            result.fillFromFirst();
            return result;
        } else if (map.blockStart() >= 0 && map.size() > 0 && map.size() <= Parallel.GRAIN) {
            source.copyTo(map.blockStart(), result, 0, map.size());
            return result;
        }
        Parallel.forChunks(map.size(), (from, to) -> {
            for (Spans spans = map.spans(from, to); spans.next(); ) {
                source.gatherTo(spans, result, spans.from());
            }
        });
        return result;
    }

    /**
     * Writes each part's elements to where its map sends them. No two may go to one place.
     *
     * @param parts at least one, all of one dtype
     * @param fill broadcast to the places that are left; null for zeros
     */
    public static Tensor place(List<Tensor> parts, List<IndexMap> maps, Shape shape, @Nullable Tensor fill) {
        List<Tensor> inputs = new ArrayList<>(parts);
        if (fill != null) {
            inputs.add(fill);
        }
        DType dtype = DTypes.common("the values", inputs);
        Buffer result = fill == null
                ? Buffer.allocate(dtype, shape.size())
                : gathered(fill.buffer(), checkedBroadcast(fill.shape(), shape));
        for (int i = 0; i < parts.size(); i++) {
            Buffer source = parts.get(i).buffer();
            IndexMap map = maps.get(i);
            Parallel.forChunks(map.size(), (from, to) -> {
                for (Spans spans = map.spans(from, to); spans.next(); ) {
                    source.placeIn(spans, result);
                }
            });
        }
        return Recording.record(
                "place", Tensor.of(shape, result), new Places(inputs, maps), inputs.toArray(Tensor[]::new));
    }

    /** {@code x} converted as by {@code tf.cast}. */
    public static Tensor cast(Tensor x, DType dtype) {
        if (x.dtype() == dtype) {
            return x;
        } else if (x.dtype().isObject() || dtype.isObject()) {
            throw UNIMPLEMENTED.of(
                    "%s cannot be cast to %s; tf.strings.to_number reads numbers, and tf.as_string writes them",
                    x.dtype(), dtype);
        }
        Rule rule = new Rule() {
            @Override
            public Tensor gradient(int input, Tensor upstream) {
                return cast(upstream, x.dtype());
            }

            @Override
            public Link link(int input) {
                return new Link(Link.Kind.READS, IndexMap.line(x.size(), 0, 1));
            }
        };
        return Recording.record("cast", Tensor.of(x.shape(), x.buffer().as(dtype)), rule, x);
    }

    private record Copies(Shape source, IndexMap map) implements Rule {
        @Override
        public Tensor gradient(int input, Tensor upstream) {
            return Reduction.sum(upstream, map, source);
        }

        @Override
        public Link link(int input) {
            return new Link(Link.Kind.COPIES, map);
        }
    }

    private record Places(List<Tensor> inputs, List<IndexMap> maps) implements Rule {
        @Override
        public Tensor gradient(int input, Tensor upstream) {
            Shape shape = inputs.get(input).shape();
            if (input < maps.size()) {
                return take(upstream, maps.get(input), shape);
            }
            List<Tensor> zeros = maps.stream()
                    .map(map -> broadcast(upstream.like(0), Shape.of(map.size())))
                    .toList();
            Tensor uncovered = place(zeros, maps, upstream.shape(), upstream);
            return Reduction.sum(uncovered, Broadcast.map(shape, upstream.shape()), shape);
        }

        @Override
        public @Nullable Link link(int input) {
            return input < maps.size() ? new Link(Link.Kind.WRITES, maps.get(input)) : null;
        }
    }
}
