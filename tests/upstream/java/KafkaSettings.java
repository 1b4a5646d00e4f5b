import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.types.Password;

/** Reads Kafka's ConfigDef and the values that it parsed, for clients and brokers alike. */
final class KafkaSettings {
    private KafkaSettings() {
    }

    static List<Oracle.Key> keys(Object definition) {
        return ((ConfigDef) definition).configKeys().values().stream()
                .filter(key -> !key.internalConfig)
                .map(key -> new Oracle.Key(
                        key.name,
                        key.type.name().toLowerCase(Locale.ROOT),
                        key.hasDefault() ? Reflect.text(key.defaultValue) : "",
                        Reflect.text(key.validator)))
                .toList();
    }

    /** The parsed values of those {@code names} that Kafka knows, without passwords. */
    static Map<String, String> values(Map<String, ?> parsed, Collection<?> names) {
        Map<String, String> values = new TreeMap<>();
        parsed.forEach((name, value) -> {
            if (names.contains(name) && value != null && !(value instanceof Password)) {
                values.put(name, Reflect.text(value));
            }
        });
        return values;
    }
}
