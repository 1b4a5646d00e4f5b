import java.io.File;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * Prints as JSON the keys that the named Kafka classes define, and the string constants of Kafka's config
 * classes. All access is by reflection, so that one program serves every release.
 */
public final class KafkaKeys {
    private static final String CONFIG_DEF = "org.apache.kafka.common.config.ConfigDef";
    private static final int VALIDATOR_DEPTH = 4;

    private KafkaKeys() {
    }

    public static void main(String[] classes) throws IOException, ReflectiveOperationException {
        Map<String, Object> definitions = new TreeMap<>();
        for (String name : classes) {
            Map<String, Object> keys = new TreeMap<>();
            for (Object key : keysOf(Class.forName(name))) {
                keys.put((String) field(key, "name"), describe(key));
            }
            definitions.put(name, keys);
        }
        System.out.println(json(Map.of("definitions", definitions, "constants", constants())));
    }

    /** The keys of the fullest ConfigDef that a class or Scala object holds or builds. */
    private static Collection<?> keysOf(Class<?> owner) throws ReflectiveOperationException {
        Object instance = owner.getName().endsWith("$") ? owner.getField("MODULE$").get(null) : null;
        List<Object> found = new ArrayList<>();
        for (Field field : owner.getDeclaredFields()) {
            // LogConfig also holds the broker's keys that give a topic its defaults.
            boolean own = isConfigDef(field.getType()) && !field.getName().startsWith("SERVER_");
            if (own && (instance != null || isStatic(field.getModifiers()))) {
                field.setAccessible(true);
                found.add(field.get(instance));
            }
        }
        for (Method method : owner.getDeclaredMethods()) {
            if (found.isEmpty() && isConfigDef(method.getReturnType()) && isStatic(method.getModifiers())) {
                method.setAccessible(true);
                if (method.getParameterCount() == 0) {
                    found.add(method.invoke(null));
                } else if (method.getParameterTypes()[0].getSimpleName().equals("Crypto")) {
                    // Connect's distributed worker takes its defaults from the JVM's algorithms.
                    Object algorithms = method.getParameterTypes()[0].getField("SYSTEM").get(null);
                    found.add(method.invoke(null, algorithms));
                }
            }
        }
        List<Collection<?>> candidates = new ArrayList<>();
        for (Object definition : found) {
            Object keys = definition.getClass().getMethod("configKeys").invoke(definition);
            candidates.add(((Map<?, ?>) keys).values());
        }
        return candidates.stream().max(Comparator.comparingInt(Collection::size))
                .orElseThrow(() -> new NoSuchFieldException("no ConfigDef in " + owner));
    }

    private static Map<String, Object> describe(Object key) throws ReflectiveOperationException {
        Map<String, Object> facts = new TreeMap<>();
        String type = field(key, "type").toString().toLowerCase(Locale.ROOT);
        Object value = field(key, "defaultValue");
        facts.put("type", type);
        facts.put("doc", String.valueOf(field(key, "documentation")));
        facts.put("internal", field(key, "internalConfig"));
        if (!(Boolean) key.getClass().getMethod("hasDefault").invoke(key)) {
            facts.put("required", true);
        } else if (value != null && !type.equals("password")) {
            facts.put("default", text(value));
        }
        if (field(key, "validator") != null) {
            Probe probe = new Probe(key);
            switch (type) {
                case "short" -> probe.range(facts, Short.MIN_VALUE, Short.MAX_VALUE);
                case "int" -> probe.range(facts, Integer.MIN_VALUE, Integer.MAX_VALUE);
                case "long" -> probe.range(facts, Long.MIN_VALUE, Long.MAX_VALUE);
                case "double" -> probe.fraction(facts);
                case "string", "list" -> probe.choices(facts);
                default -> { }
            }
        }
        return facts;
    }

    /** A validator's fields only suggest its limits; each is recorded if the validator then enforces it. */
    private static final class Probe {
        private final Object key;
        private final Set<BigDecimal> numbers = new TreeSet<>();
        private final Set<String> words = new TreeSet<>();

        Probe(Object key) throws ReflectiveOperationException {
            this.key = key;
            collect(field(key, "validator"), VALIDATOR_DEPTH);
        }

        private void collect(Object value, int depth) throws ReflectiveOperationException {
            if (value instanceof Number number) {
                numbers.add(new BigDecimal(number.toString()));
            } else if (value instanceof Collection<?> items) {
                for (Object item : items) {
                    if (item instanceof String word) {
                        words.add(word);
                    } else {
                        collect(item, depth);
                    }
                }
            } else if (value != null && depth > 0 && value.getClass().getName().contains("kafka.")) {
                for (Field field : value.getClass().getDeclaredFields()) {
                    if (!isStatic(field.getModifiers())) {
                        field.setAccessible(true);
                        collect(field.get(value), depth - 1);
                    }
                }
                // Hand-written validators list their choices only in their text, as "[a, b]".
                String text = value.toString();
                if (words.isEmpty() && text.matches("\\[.+\\]")) {
                    words.addAll(List.of(text.substring(1, text.length() - 1).split(", ")));
                }
            }
        }

        private boolean accepts(String text) throws ReflectiveOperationException {
            Object name = field(key, "name");
            Object type = field(key, "type");
            Method parse = Class.forName(CONFIG_DEF)
                    .getMethod("parseType", String.class, Object.class, type.getClass());
            Method ensureValid = Class.forName(CONFIG_DEF + "$Validator")
                    .getMethod("ensureValid", String.class, Object.class);
            try {
                ensureValid.invoke(field(key, "validator"), name, parse.invoke(null, name, text, type));
                return true;
            } catch (InvocationTargetException refusal) {
                if (refusal.getCause() instanceof LinkageError) {
                    // Only Connect's validators need jars that are absent, and only its names are kept.
                    return true;
                }
                return false;
            }
        }

        /** Searches outwards from an accepted number, which also finds the limits that a lambda hides. */
        void range(Map<String, Object> facts, long lowest, long highest) throws ReflectiveOperationException {
            if (field(key, "defaultValue") instanceof Number number) {
                numbers.add(new BigDecimal(number.toString()));
            }
            List<Long> accepted = new ArrayList<>();
            for (BigDecimal number : numbers) {
                if (accepts(number.toPlainString())) {
                    accepted.add(number.longValue());
                }
            }
            if (accepted.isEmpty()) {
                return;
            }
            if (!accepts(Long.toString(lowest))) {
                facts.put("min", Long.toString(edge(accepted.get(0), lowest, -1)));
            }
            if (!accepts(Long.toString(highest))) {
                facts.put("max", Long.toString(edge(accepted.get(accepted.size() - 1), highest, 1)));
            }
        }

        /** The last accepted number on the way from `good` to `bad`. */
        private long edge(long good, long bad, int step) throws ReflectiveOperationException {
            while (good + step != bad) {
                long middle = (good & bad) + ((good ^ bad) >> 1);
                if (accepts(Long.toString(middle))) {
                    good = middle;
                } else {
                    bad = middle;
                }
            }
            // A sentinel such as -1 may be accepted just past a gap.
            return accepts(Long.toString(good + 2 * step)) ? good + 2 * step : good;
        }

        void fraction(Map<String, Object> facts) throws ReflectiveOperationException {
            for (BigDecimal number : numbers) {
                double bound = number.doubleValue();
                String text = number.stripTrailingZeros().toPlainString();
                if (accepts(text) && !accepts(Double.toString(Math.nextDown(bound)))) {
                    facts.put("min", text);
                }
                if (accepts(text) && !accepts(Double.toString(Math.nextUp(bound)))) {
                    facts.put("max", text);
                }
            }
        }

        void choices(Map<String, Object> facts) throws ReflectiveOperationException {
            boolean closed = !words.isEmpty() && !accepts("none-of-these");
            boolean ignoresCase = true;
            for (String word : words) {
                closed &= accepts(word);
                ignoresCase &= accepts(word.toLowerCase(Locale.ROOT));
                ignoresCase &= accepts(word.toUpperCase(Locale.ROOT));
            }
            if (closed) {
                facts.put("allowed", words);
                facts.put("ignore-case", ignoresCase);
            }
            // A string's choices already say whether it may be empty; a list's do not.
            boolean list = facts.get("type").equals("list");
            facts.put("non-empty", (list || !closed) && !accepts(""));
        }
    }

    /** The string constants of every class named like a config, in Kafka's own jars. */
    private static Map<String, Object> constants() throws IOException, ReflectiveOperationException {
        Map<String, Object> classes = new TreeMap<>();
        for (String path : System.getProperty("java.class.path").split(File.pathSeparator)) {
            try (ZipFile jar = new ZipFile(path)) {
                for (String entry : jar.stream().map(ZipEntry::getName).toList()) {
                    if (entry.matches("org/apache/kafka/(?!connect/)[\\w/]+Configs?\\.class")) {
                        String name = entry.replace(".class", "").replace('/', '.');
                        classes.put(name, constantsOf(name));
                    }
                }
            }
        }
        return classes;
    }

    private static List<Object> constantsOf(String name) throws ReflectiveOperationException {
        List<Object> constants = new ArrayList<>();
        try {
            for (Field field : Class.forName(name).getDeclaredFields()) {
                field.setAccessible(true);
                if (isStatic(field.getModifiers()) && field.get(null) instanceof String value) {
                    constants.add(Map.of("name", field.getName(), "value", value,
                            "public", Modifier.isPublic(field.getModifiers()),
                            "deprecated", field.isAnnotationPresent(Deprecated.class)));
                }
            }
        } catch (NoClassDefFoundError absent) {
            // A class that needs an optional jar, such as RocksDB's, names no client or broker key.
            return List.of();
        }
        return constants;
    }

    private static boolean isConfigDef(Class<?> type) {
        return type.getName().endsWith("ConfigDef");
    }

    private static boolean isStatic(int modifiers) {
        return Modifier.isStatic(modifiers);
    }

    private static Object field(Object owner, String name) throws ReflectiveOperationException {
        return owner.getClass().getField(name).get(owner);
    }

    /** A default as one would write it in a properties file. */
    private static String text(Object value) {
        if (value instanceof Collection<?> items) {
            return items.stream().map(KafkaKeys::text).collect(Collectors.joining(","));
        }
        return value instanceof Class<?> type ? type.getName() : value.toString();
    }

    private static String json(Object value) {
        if (value instanceof Map<?, ?> map) {
            return map.entrySet().stream().map(entry -> json(entry.getKey()) + ":" + json(entry.getValue()))
                    .collect(Collectors.joining(",", "{", "}"));
        }
        if (value instanceof Collection<?> items) {
            return items.stream().map(KafkaKeys::json).collect(Collectors.joining(",", "[", "]"));
        }
        if (value instanceof String text) {
            return text.chars()
                    .mapToObj(c -> c < ' ' || c == '"' || c == '\\' ? "\\u%04x".formatted(c) : "" + (char) c)
                    .collect(Collectors.joining("", "\"", "\""));
        }
        return value.toString();
    }
}
