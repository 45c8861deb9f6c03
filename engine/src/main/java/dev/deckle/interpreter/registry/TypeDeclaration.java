package dev.deckle.interpreter.registry;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.deckle.interpreter.value.PyIterator;
import dev.deckle.syntax.Operator;
import dev.deckle.syntax.Prefix;
import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** The Python type of a Java class's objects: its members, and the hooks through which syntax reaches them. */
public final class TypeDeclaration<T> extends Declaration<TypeDeclaration<T>> {
    final Class<T> javaClass;
    final List<Declaration<?>> members = new ArrayList<>();
    final IdentityHashMap<Hook<?>, Object> hooks = new IdentityHashMap<>();
    String shortName;
    boolean hidden;

    @Nullable
    Predicate<Object> condition;

    Predicate<Object> alsoInstance = value -> false;

    @Nullable
    String parent;

    @Nullable
    FunctionDeclaration constructor;

    TypeDeclaration(String name, Class<T> javaClass) {
        super(name);
        this.javaClass = javaClass;
        this.shortName = name.substring(name.lastIndexOf('.') + 1);
    }

    /** Narrows the type to some of the class's objects. Where two such types match, the later declared wins. */
    @CanIgnoreReturnValue
    public TypeDeclaration<T> when(Predicate<T> test) {
        condition = value -> test.test(javaClass.cast(value));
        return this;
    }

    /** Inherits from another declared type of the same class or a supertype, where that one has a {@link #when}. */
    @CanIgnoreReturnValue
    public TypeDeclaration<T> extending(String typeName) {
        parent = typeName;
        return this;
    }

    /** Makes {@code isinstance} true for other values too. They gain no members by it. */
    @CanIgnoreReturnValue
    public TypeDeclaration<T> alsoInstance(Predicate<Object> test) {
        alsoInstance = alsoInstance.or(test);
        return this;
    }

    /** Leaves the name undefined: code meets the type only through its values. */
    @CanIgnoreReturnValue
    public TypeDeclaration<T> hidden() {
        hidden = true;
        return this;
    }

    /** Its {@code __name__} and its name in messages, when that is not the last part of the declared one. */
    @CanIgnoreReturnValue
    public TypeDeclaration<T> named(String shown) {
        shortName = shown;
        return this;
    }

    /** What calling the type does; {@code parameters} is like {@code "(loc, scale=1.0)"}. */
    public FunctionDeclaration constructor(String parameters) {
        constructor = new FunctionDeclaration(parameters);
        return constructor;
    }

    /** A method; one named {@code __call__} makes the values callable. */
    public MethodDeclaration<T> method(String signature) {
        return member(new MethodDeclaration<>(signature, javaClass));
    }

    public FunctionDeclaration staticMethod(String signature) {
        return member(new FunctionDeclaration(signature));
    }

    public PropertyDeclaration<T> property(String propertyName) {
        return member(new PropertyDeclaration<>(propertyName, javaClass));
    }

    private <D extends Declaration<D>> D member(D member) {
        member.python = python;
        members.add(member);
        return member;
    }

    /** Attributes that depend on the value, tried after the declared members. Null from {@code get} means none. */
    @CanIgnoreReturnValue
    public TypeDeclaration<T> attributes(
            BiFunction<T, String, ? extends @Nullable Object> get, Function<T, Collection<String>> list) {
        return hook(Hook.GET_ATTRIBUTE, get).hook(Hook.ATTRIBUTE_NAMES, list);
    }

    /** Assignment to any attribute that is not a declared member. */
    @CanIgnoreReturnValue
    public TypeDeclaration<T> setAttribute(Hook.Setter<T, String> set) {
        return hook(Hook.SET_ATTRIBUTE, set);
    }

    /** {@code self op other}, for arithmetic or a comparison. Null declines, and the other operand is asked. */
    @CanIgnoreReturnValue
    public TypeDeclaration<T> binary(Operator operator, BiFunction<T, Object, ? extends @Nullable Object> apply) {
        return hook(Hook.binary(operator), apply);
    }

    /** {@code other op self}. A comparison needs none: {@code 1 < x} is tried as {@code x > 1}. */
    @CanIgnoreReturnValue
    public TypeDeclaration<T> reflected(Operator operator, BiFunction<T, Object, ? extends @Nullable Object> apply) {
        return hook(Hook.reflected(operator), apply);
    }

    /** Both {@link #binary} and {@link #reflected}: {@code apply} takes the operands in the order written. */
    @CanIgnoreReturnValue
    public TypeDeclaration<T> operator(
            Operator operator, BiFunction<Object, Object, ? extends @Nullable Object> apply) {
        return binary(operator, apply::apply).reflected(operator, (self, other) -> apply.apply(other, self));
    }

    /** {@code self op= other}, giving the value to bind. Without it, {@link #binary} serves. */
    @CanIgnoreReturnValue
    public TypeDeclaration<T> inPlace(Operator operator, BiFunction<T, Object, ? extends @Nullable Object> apply) {
        return hook(Hook.inPlace(operator), apply);
    }

    @CanIgnoreReturnValue
    public TypeDeclaration<T> unary(Prefix operator, Function<T, ?> apply) {
        return hook(Hook.unary(operator), apply);
    }

    @CanIgnoreReturnValue
    public TypeDeclaration<T> abs(Function<T, ?> apply) {
        return hook(Hook.ABS, apply);
    }

    /** {@code round(self, digits)}, where the digits may be None. */
    @CanIgnoreReturnValue
    public TypeDeclaration<T> round(BiFunction<T, Object, ?> apply) {
        return hook(Hook.ROUND, apply);
    }

    /**
     * {@code ==} and {@code !=}. Without either, Java's {@code equals} and {@code hashCode} serve; with one, values are
     * unhashable unless there is a {@link #hash} too.
     */
    @CanIgnoreReturnValue
    public TypeDeclaration<T> equality(BiPredicate<T, Object> same) {
        return binary(Operator.EQUAL, (self, other) -> same.test(self, other) ? true : null);
    }

    @CanIgnoreReturnValue
    public TypeDeclaration<T> hash(ToLongFunction<T> hash) {
        return hook(Hook.HASH, hash);
    }

    @CanIgnoreReturnValue
    public TypeDeclaration<T> truth(Predicate<T> test) {
        return hook(Hook.TRUTH, test);
    }

    @CanIgnoreReturnValue
    public TypeDeclaration<T> length(ToLongFunction<T> length) {
        return hook(Hook.LENGTH, length);
    }

    /** Iteration, from a Java iterator whose items pass through {@code Py.of}. */
    @CanIgnoreReturnValue
    public TypeDeclaration<T> iterator(Function<T, Iterator<?>> iterate) {
        return pyIterator(self -> PyIterator.over(self, iterate.apply(self)));
    }

    /** Iteration; {@link PyIterator#indexed} makes the usual kind. */
    @CanIgnoreReturnValue
    public TypeDeclaration<T> pyIterator(Function<T, PyIterator> iterate) {
        return hook(Hook.ITERATE, iterate);
    }

    /** {@code item in self}. Without it, iteration serves. */
    @CanIgnoreReturnValue
    public TypeDeclaration<T> contains(BiPredicate<T, Object> test) {
        return hook(Hook.CONTAINS, test);
    }

    /** {@code self[key]}. Several indices come as a tuple, which may hold slices, None and the ellipsis. */
    @CanIgnoreReturnValue
    public TypeDeclaration<T> getItem(BiFunction<T, Object, ? extends @Nullable Object> get) {
        return hook(Hook.GET_ITEM, get);
    }

    @CanIgnoreReturnValue
    public TypeDeclaration<T> setItem(Hook.Setter<T, Object> set) {
        return hook(Hook.SET_ITEM, set);
    }

    @CanIgnoreReturnValue
    public TypeDeclaration<T> deleteItem(BiConsumer<T, Object> delete) {
        return hook(Hook.DELETE_ITEM, delete);
    }

    /** Use where an integer is needed, as in {@code range(x)} and {@code items[x]}. It throws if the value is not one. */
    @CanIgnoreReturnValue
    public TypeDeclaration<T> index(ToLongFunction<T> index) {
        return hook(Hook.INDEX, index);
    }

    /** The Python bool, int or float that it stands for, which serves {@code int}, {@code float}, {@code %d} and math. */
    @CanIgnoreReturnValue
    public TypeDeclaration<T> number(Function<T, ?> number) {
        return hook(Hook.NUMBER, number);
    }

    @CanIgnoreReturnValue
    public TypeDeclaration<T> repr(Function<T, String> text) {
        return hook(Hook.REPR, text);
    }

    /** What {@code print} shows. Without it, {@link #repr} serves. */
    @CanIgnoreReturnValue
    public TypeDeclaration<T> str(Function<T, String> text) {
        return hook(Hook.STR, text);
    }

    /** {@code f"{self:spec}"}, where the spec may be empty. */
    @CanIgnoreReturnValue
    public TypeDeclaration<T> format(BiFunction<T, String, String> text) {
        return hook(Hook.FORMAT, text);
    }

    /** {@code with self as target}. {@code exit} runs however the block ends, so it must run no user code. */
    @CanIgnoreReturnValue
    public TypeDeclaration<T> contextManager(Function<T, ? extends @Nullable Object> enter, Consumer<T> exit) {
        return hook(Hook.ENTER, enter).hook(Hook.EXIT, exit);
    }

    @CanIgnoreReturnValue
    private TypeDeclaration<T> hook(Hook<?> hook, Object function) {
        hooks.put(hook, function);
        return this;
    }

    @Override
    Entry link(String qualifiedName, @Nullable PyType owner, Registry registry) {
        return new Entry(this, qualifiedName, Entry.Kind.TYPE, null, new PyType(this, registry));
    }
}
