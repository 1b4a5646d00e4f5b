import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.common.utils.Utils;

/** Gives consumer.properties to KafkaConsumer. */
final class ConsumerOracle implements Oracle {
    private static final List<String> ALWAYS =
            List.of("enable.auto.commit", "heartbeat.interval.ms", "session.timeout.ms");

    @Override
    public List<Key> keys() throws Exception {
        return KafkaSettings.keys(Reflect.field(ConsumerConfig.class, "CONFIG"));
    }

    @Override
    public Map<String, Map<String, String>> judge(Path folder) throws Exception {
        Map<?, ?> settings = Utils.loadProps(folder.resolve("consumer.properties").toString());
        return Map.of("kafka-consumer", KafkaClients.consumer(settings, ALWAYS));
    }
}
