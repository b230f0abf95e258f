package io.winnow.tornado.runtime.workaround;

import java.lang.reflect.Field;
import java.util.stream.Stream;

/** Reaches the parts of TornadoVM 5.2.0 that its API leaves out. The packages that hold them are open or exported. */
public final class Internals {
    private Internals() {}

    /** Follows a chain of fields. */
    public static Object field(Object holder, String... names) {
        Object value = holder;
        try {
            for (String name : names) {
                value = accessible(value, name).get(value);
            }
        } catch (ReflectiveOperationException e) {
            throw otherVersion(e);
        }
        return value;
    }

    static void set(Object holder, String name, Object value) {
        try {
            accessible(holder, name).set(holder, value);
        } catch (ReflectiveOperationException e) {
            throw otherVersion(e);
        }
    }

    private static Field accessible(Object holder, String name) throws NoSuchFieldException {
        Field field = holder.getClass().getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }

    public static Object call(Object target, String getter) {
        try {
            return target.getClass().getMethod(getter).invoke(target);
        } catch (ReflectiveOperationException e) {
            throw otherVersion(e);
        }
    }

    public static Object callStatic(String type, String name, Object... arguments) {
        try {
            return Stream.of(Class.forName(type).getMethods())
                    .filter(method -> method.getName().equals(name))
                    .findFirst()
                    .orElseThrow(() -> new NoSuchMethodException(name))
                    .invoke(null, arguments);
        } catch (ReflectiveOperationException e) {
            throw otherVersion(e);
        }
    }

    static IllegalStateException otherVersion(ReflectiveOperationException cause) {
        return new IllegalStateException("this is not the TornadoVM 5.2.0 that Winnow was built for", cause);
    }
}
