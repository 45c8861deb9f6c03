package dev.deckle.runtime;

import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.util.Objects;

/**
 * Makes private copies of a class of loops. The JIT profiles a call site once for all its callers, so a loop shared by
 * many ops or dtypes is never inlined or vectorised. Each copy has a profile of its own and compiles as if it had been
 * written by hand for its one use, while the source has the loop once.
 */
public final class LoopCopies<T> {
    private final MethodHandles.Lookup lookup;
    private final Class<T> api;
    private final byte[] bytecode;

    /**
     * @param lookup a lookup in the package of {@code loops}
     * @param loops a top-level class with a no-argument constructor and no lambdas or nested classes
     */
    public LoopCopies(MethodHandles.Lookup lookup, Class<T> api, Class<? extends T> loops) {
        this.lookup = lookup;
        this.api = api;
        try (InputStream in = loops.getResourceAsStream(loops.getSimpleName() + ".class")) {
            this.bytecode = Objects.requireNonNull(in).readAllBytes();
        } catch (IOException e) {
            throw new IllegalStateException(e);
        }
    }

    public T newCopy() {
        try {
            Constructor<?> constructor =
                    lookup.defineHiddenClass(bytecode, true).lookupClass().getDeclaredConstructor();
            constructor.setAccessible(true);
            return api.cast(constructor.newInstance());
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
