import java.io.InputStream;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.pulsar.broker.PulsarServerException;
import org.apache.pulsar.broker.PulsarService;
import org.apache.pulsar.broker.ServiceConfiguration;
import org.apache.pulsar.common.configuration.FieldContext;
import org.apache.pulsar.common.configuration.PulsarConfigurationLoader;

/** Loads broker.conf, then starts a PulsarService as far as its first look at the metadata store. */
final class PulsarOracle implements Oracle {
    private final List<Field> fields = Arrays.stream(ServiceConfiguration.class.getDeclaredFields())
            .filter(field -> !Modifier.isStatic(field.getModifiers()))
            .toList();

    PulsarOracle() {
        fields.forEach(field -> field.setAccessible(true));
    }

    @Override
    public List<Key> keys() throws Exception {
        List<Key> keys = new ArrayList<>();
        ServiceConfiguration defaults = new ServiceConfiguration();
        for (Field field : fields) {
            FieldContext context = field.getAnnotation(FieldContext.class);
            if (context != null) {
                String value = Reflect.text(field.get(defaults));
                keys.add(new Key(field.getName(), type(field), value, bounds(field, context)));
            }
        }
        return keys;
    }

    @Override
    public Map<String, Map<String, String>> judge(Path folder) throws Exception {
        ServiceConfiguration config;
        try (InputStream in = Files.newInputStream(folder.resolve("broker.conf"))) {
            config = PulsarConfigurationLoader.create(in, ServiceConfiguration.class);
        }
        PulsarConfigurationLoader.isComplete(config);
        Map<String, String> values = new TreeMap<>();
        Offline offline = new Offline();
        for (Field field : fields) {
            field.set(offline, field.get(config));
            if (config.getProperties().containsKey(field.getName())) {
                values.put(field.getName(), Reflect.text(field.get(config)));
            }
        }
        // Some releases refuse a machine whose network cards report no speed.
        offline.setLoadBalancerOverrideBrokerNicSpeedGbps(Optional.of(10.0));
        start(offline);
        return Map.of("pulsar-broker", values);
    }

    private static void start(Offline config) throws Exception {
        PulsarService service = new PulsarService(config, Optional.empty(), status -> { });
        config.starting = true;
        try {
            service.start();
            throw new AssertionError("the broker started without asking for its metadata store");
        } catch (PulsarServerException e) {
            if (!config.stopped) {
                throw e;
            }
        } finally {
            service.getIoEventLoopGroup().shutdownGracefully();
        }
    }

    private static String type(Field field) {
        return field.getType().isEnum()
                ? "string"
                : field.getType().getSimpleName().toLowerCase(Locale.ROOT).replace("integer", "int");
    }

    private static String bounds(Field field, FieldContext context) {
        if (field.getType().isEnum()) {
            return Arrays.toString(field.getType().getEnumConstants());
        }
        String low = context.minValue() == Long.MIN_VALUE ? "" : context.minValue() + ",";
        String high = context.maxValue() == Long.MAX_VALUE ? "" : "," + context.maxValue();
        return low.isEmpty() && high.isEmpty() ? "" : "[" + low + "..." + high + "]";
    }

    /** Ends start-up at the point where the broker would open its first connection. */
    @SuppressWarnings("serial")
    private static final class Offline extends ServiceConfiguration {
        private boolean starting;
        private boolean stopped;

        @Override
        public String getMetadataStoreUrl() {
            if (starting) {
                stopped = true;
                throw new IllegalStateException("the checks before the metadata store have passed");
            }
            return super.getMetadataStoreUrl();
        }
    }
}
