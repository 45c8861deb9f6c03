/**
 * Runs the Python in a cell. It knows nothing of tensors: a library declares its names and types, and each {@link
 * dev.deckle.interpreter.Interpreter} runs code against them.
 *
 * <h2>Values</h2>
 *
 * An int is a {@code Long}, or a {@code BigInteger} when it does not fit one; a float is a {@code Double}; bool, str and
 * bytes are {@code Boolean}, {@code String} and {@code Bytes}. The rest of Python's are in the {@code value} package,
 * where lists and tuples are {@code java.util.List}s and a dict is a {@code java.util.Map}. Any other Java object is a
 * value as it is, once a type is declared for its class. No value is null. {@link dev.deckle.interpreter.Py} does to a
 * value whatever Python code can.
 *
 * <h2>Declaring names</h2>
 *
 * <pre>{@code
 * names.module("geo").importedAs("geometry").predefined().help("Shapes in the plane.");
 * names.constant("geo.origin").help("The point (0, 0).").value(Point.ORIGIN);
 * names.function("geo.distance(a, b=geo.origin, *, metric='euclidean', name=None)")
 *         .alias("geo.math.distance")
 *         .unsupported("metric")
 *         .help("How far apart two points are.")
 *         .example("geo.distance(geo.Point(3, 4))")
 *         .body(args -> args.as("a", Point.class).distanceTo(args.as("b", Point.class)));
 *
 * var point = names.type("geo.Point", Point.class).alias("Point").help("A place in the plane.");
 * point.constructor("(x, y=0.0)").body(args -> new Point(args.asDouble("x"), args.asDouble("y")));
 * point.property("x").help("Its distance to the right.").get(Point::x);
 * point.method("scaled(factor)").help("...").body((self, args) -> self.scaled(args.asDouble("factor")));
 * point.staticMethod("polar(r, angle)").help("...").body(args -> ...);
 * point.repr(Point::toString).length(self -> 2).getItem((self, key) -> self.at(Py.position(key, 2, "point")));
 * point.binary(Operator.ADD, (self, other) -> other instanceof Point p ? self.plus(p) : null);
 * }</pre>
 *
 * What a body or hook returns passes through {@link dev.deckle.interpreter.Py#of}, so an {@code int}, a Java list or
 * null will do. Declarations may come in any order, and naming a type or module again adds to it.
 *
 * <p>A type inherits from those declared for its class's supertypes. Several types may share a class, told apart by
 * {@code when}; what they have in common goes on a type for that class with no {@code when}:
 *
 * <pre>{@code
 * names.type("Quadrilateral", Box.class).hidden().property("area").get(Box::area);
 * names.type("geo.Square", Box.class).when(Box::isSquare).property("side").get(Box::width);
 * }</pre>
 *
 * <h2>Running</h2>
 *
 * <pre>{@code
 * Interpreter session = new Interpreter(registry);
 * Object value = Evaluation.run(limits, random, () -> session.run("cell 1", "geo.Point(3, 4).x"));
 * }</pre>
 */
@NullMarked
package dev.deckle.interpreter;

import org.jspecify.annotations.NullMarked;
