import com.fasterxml.jackson.databind.ObjectMapper;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.pulsar.broker.ServiceConfiguration;
import org.apache.pulsar.common.configuration.FieldContext;

/** Prints, as JSON, the facts of each field that Pulsar's loader sets from broker.conf. */
public final class PulsarKeys {
    private PulsarKeys() {}

    public static void main(String[] args) throws Exception {
        ServiceConfiguration defaults = new ServiceConfiguration();
        Map<String, Object> keys = new TreeMap<>();
        for (Field field : ServiceConfiguration.class.getDeclaredFields()) {
            if (!Modifier.isStatic(field.getModifiers()) && field.getType() != Properties.class) {
                field.setAccessible(true);
                keys.put(field.getName(), facts(field, text(field.get(defaults))));
            }
        }
        System.out.println(new ObjectMapper().writeValueAsString(Map.of("broker", keys)));
    }

    private static Map<String, Object> facts(Field field, String value) {
        Class<?> holds = field.getType();
        if (holds == Optional.class) {
            holds = (Class<?>) ((ParameterizedType) field.getGenericType()).getActualTypeArguments()[0];
        }
        String type = type(holds);
        Map<String, Object> facts = new TreeMap<>();
        facts.put("type", type);
        if (value != null) {
            facts.put("default", value);
        }
        if (holds.isEnum()) {
            facts.put("allowed", Arrays.stream(holds.getEnumConstants()).map(Object::toString).toList());
        }
        FieldContext context = field.getAnnotation(FieldContext.class);
        facts.put(
                "deprecated",
                field.isAnnotationPresent(Deprecated.class) || context != null && context.deprecated());
        if (context == null) {
            return facts;
        }
        facts.put("required", context.required() && (value == null || value.isBlank()));
        // The loader does not look inside an Optional, and cuts off a fraction before it compares.
        boolean whole = "int".equals(type) || "long".equals(type);
        if (field.getType() != Optional.class) {
            long min = context.minValue();
            if (whole ? min != Long.MIN_VALUE : "double".equals(type) && min > 0) {
                facts.put("min", Long.toString(min));
            }
            if (whole && context.maxValue() != Long.MAX_VALUE) {
                facts.put("max", Long.toString(context.maxValue()));
            }
        }
        return facts;
    }

    private static String type(Class<?> holds) {
        if (holds.isEnum()) {
            return "enum";
        }
        return switch (holds.getSimpleName()) {
            case "boolean", "Boolean" -> "boolean";
            case "short", "Short" -> "short";
            case "int", "Integer" -> "int";
            case "long", "Long" -> "long";
            case "float", "Float", "double", "Double" -> "double";
            case "String" -> "string";
            case "List", "Set" -> "list";
            case "Map" -> "map";
            default -> throw new IllegalArgumentException("no catalogue type for " + holds);
        };
    }

    private static String text(Object value) {
        if (value instanceof Optional<?> optional) {
            return text(optional.orElse(null));
        }
        if (value instanceof Map<?, ?> map) {
            return text(map.entrySet());
        }
        if (value instanceof Collection<?> items) {
            return items.stream().map(Object::toString).collect(Collectors.joining(","));
        }
        if (value instanceof Number) {
            return new BigDecimal(value.toString()).toPlainString();
        }
        return value == null ? null : value.toString();
    }
}
