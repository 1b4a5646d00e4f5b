import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Collection;
import java.util.Optional;
import java.util.stream.Collectors;

/** Reaches members that are private, or that differ between releases, and prints what they hold. */
final class Reflect {
    private Reflect() {
    }

    /** A field of an object, or a static field if the target is a class. */
    static Object field(Object target, String name) throws ReflectiveOperationException {
        Field field = (target instanceof Class<?> type ? type : target.getClass()).getDeclaredField(name);
        field.setAccessible(true);
        return field.get(target);
    }

    /** The method with this name and number of parameters, if this release has it. */
    static Optional<Method> method(Class<?> type, String name, int parameters) {
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            for (Method method : owner.getDeclaredMethods()) {
                if (method.getName().equals(name) && method.getParameterCount() == parameters) {
                    method.setAccessible(true);
                    return Optional.of(method);
                }
            }
        }
        return Optional.empty();
    }

    /** Calls a method of an object, or a static method if the target is a class. */
    static Object call(Object target, String name, Object... arguments) throws ReflectiveOperationException {
        return method(target instanceof Class<?> type ? type : target.getClass(), name, arguments.length)
                .orElseThrow(() -> new NoSuchMethodException(name))
                .invoke(target, arguments);
    }

    /** A value as a config file would spell it; nothing at all is the empty string. */
    static String text(Object value) {
        if (value instanceof Optional<?> optional) {
            return text(optional.orElse(null));
        }
        if (value instanceof Object[] array) {
            return text(Arrays.asList(array));
        }
        if (value instanceof Collection<?> items) {
            return items.stream().map(Reflect::text).collect(Collectors.joining(","));
        }
        if (value instanceof Class<?> type) {
            return type.getName();
        }
        return value == null ? "" : value.toString();
    }
}
