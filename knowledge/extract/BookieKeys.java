import com.fasterxml.jackson.databind.ObjectMapper;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.apache.bookkeeper.common.conf.ConfigKey;
import org.apache.bookkeeper.common.conf.validators.RangeValidator;
import org.apache.bookkeeper.conf.ServerConfiguration;

/** Prints, as JSON, the keys that a bookie's configuration class reads, by watching its getters. */
public final class BookieKeys {
    private static final Map<String, Map<String, Object>> KEYS = new TreeMap<>();
    private static final Set<String> DERIVED = new HashSet<>();

    private BookieKeys() {}

    public static void main(String[] args) throws Exception {
        for (Method getter : getters()) {
            study(getter);
        }
        DERIVED.forEach(key -> KEYS.get(key).remove("default"));
        addRanges();

        System.out.println(new ObjectMapper().writeValueAsString(Map.of("server", KEYS)));
    }

    private static List<Method> getters() {
        return Arrays.stream(ServerConfiguration.class.getMethods())
                .filter(method -> method.getDeclaringClass().getName().startsWith("org.apache.bookkeeper"))
                .filter(method -> method.getParameterCount() == 0 && method.getReturnType() != void.class)
                .sorted(Comparator.comparing(Method::getName))
                .toList();
    }

    /** A getter's result, or what it threw. */
    private static Object call(Method getter, Object configuration) throws IllegalAccessException {
        try {
            return getter.invoke(configuration);
        } catch (InvocationTargetException thrown) {
            return thrown.getCause();
        }
    }

    private static void study(Method getter) throws IllegalAccessException {
        Server server = new Server();
        Object result = call(getter, server);
        server.reads.forEach((key, read) -> {
            Map<String, Object> facts = KEYS.computeIfAbsent(key, absent -> new TreeMap<>());
            facts.putIfAbsent("type", read.type());
            if (read.fallback() != null) {
                facts.putIfAbsent("default", text(read.fallback()));
            }
        });
        if (server.reads.size() == 1) {
            refine(server.reads.keySet().iterator().next(), getter, result);
            return;
        }
        // A default that moves when another key is set is no constant.
        for (Map.Entry<String, Read> other : server.reads.entrySet()) {
            Server changed = new Server();
            boolean flag = "boolean".equals(other.getValue().type());
            changed.setProperty(other.getKey(), flag ? "true" : "7654321");
            call(getter, changed);
            changed.reads.forEach((key, read) -> {
                Read before = server.reads.get(key);
                if (before != null && !Objects.equals(before.fallback(), read.fallback())) {
                    DERIVED.add(key);
                }
            });
        }
    }

    /** Adds what only a getter that reads one key can show. */
    private static void refine(String key, Method getter, Object result) throws IllegalAccessException {
        Map<String, Object> facts = KEYS.get(key);
        boolean deprecated = getter.isAnnotationPresent(Deprecated.class);
        facts.merge("deprecated", deprecated, (old, latest) -> (Boolean) old && deprecated);
        Class<?> returns = getter.getReturnType();
        if (returns == Class.class) {
            facts.put("type", "class");
            if (result instanceof Class<?> fallback) {
                facts.put("default", fallback.getName());
            }
        } else if (returns == String[].class) {
            facts.put("type", "list");
            if (result instanceof String[] items && items.length > 0) {
                facts.put("default", String.join(",", items));
            }
        } else if (returns.isEnum() && refuses(getter, key, "no-such-constant")) {
            List<String> allowed = Arrays.stream(returns.getEnumConstants()).map(Object::toString).toList();
            facts.put("type", "enum");
            facts.put("allowed", allowed);
            facts.put("ignore-case", !refuses(getter, key, allowed.get(0).toLowerCase(Locale.ROOT)));
        }
    }

    private static boolean refuses(Method getter, String key, String value) throws IllegalAccessException {
        Server server = new Server();
        server.setProperty(key, value);
        return call(getter, server) instanceof Throwable;
    }

    private static void addRanges() throws IllegalAccessException {
        for (Field field : ServerConfiguration.class.getDeclaredFields()) {
            if (Modifier.isStatic(field.getModifiers()) && field.getType() == ConfigKey.class) {
                field.setAccessible(true);
                ConfigKey key = (ConfigKey) field.get(null);
                if (key.validator() instanceof RangeValidator range) {
                    KEYS.get(key.name()).compute("min", (name, old) -> text(range.getMin()));
                    KEYS.get(key.name()).compute("max", (name, old) -> text(range.getMax()));
                }
            }
        }
    }

    private static String text(Object value) {
        if (value instanceof Number) {
            return new BigDecimal(value.toString()).toPlainString();
        }
        return value == null ? null : value.toString();
    }

    private record Read(String type, Object fallback) {}

    /** Notes each typed read. One overload calls another, so a key's first read is the getter's own. */
    @SuppressWarnings("unchecked")
    private static final class Server extends ServerConfiguration {
        private final Map<String, Read> reads = new LinkedHashMap<>();

        private String note(String key, String type, Object fallback) {
            reads.putIfAbsent(key, new Read(type, fallback));
            return key;
        }

        @Override
        public boolean getBoolean(String key, boolean fallback) {
            return super.getBoolean(note(key, "boolean", fallback), fallback);
        }

        @Override
        public Boolean getBoolean(String key, Boolean fallback) {
            return super.getBoolean(note(key, "boolean", fallback), fallback);
        }

        @Override
        public int getInt(String key, int fallback) {
            return super.getInt(note(key, "int", fallback), fallback);
        }

        @Override
        public Integer getInteger(String key, Integer fallback) {
            return super.getInteger(note(key, "int", fallback), fallback);
        }

        @Override
        public long getLong(String key, long fallback) {
            return super.getLong(note(key, "long", fallback), fallback);
        }

        @Override
        public Long getLong(String key, Long fallback) {
            return super.getLong(note(key, "long", fallback), fallback);
        }

        @Override
        public float getFloat(String key, float fallback) {
            return super.getFloat(note(key, "double", fallback), fallback);
        }

        @Override
        public double getDouble(String key, double fallback) {
            return super.getDouble(note(key, "double", fallback), fallback);
        }

        @Override
        public String getString(String key) {
            return super.getString(note(key, "string", null));
        }

        @Override
        public String getString(String key, String fallback) {
            return super.getString(note(key, "string", fallback), fallback);
        }

        @Override
        public String[] getStringArray(String key) {
            return super.getStringArray(note(key, "list", null));
        }

        @Override
        public List<Object> getList(String key, List<?> fallback) {
            return super.getList(note(key, "list", null), fallback);
        }
    }
}
