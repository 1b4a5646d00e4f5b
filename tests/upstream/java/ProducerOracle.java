import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.utils.Utils;

/** Gives producer.properties to KafkaProducer. */
final class ProducerOracle implements Oracle {
    private static final List<String> ALWAYS =
            List.of("acks", "delivery.timeout.ms", "enable.idempotence");

    @Override
    public List<Key> keys() throws Exception {
        return KafkaSettings.keys(Reflect.field(ProducerConfig.class, "CONFIG"));
    }

    @Override
    public Map<String, Map<String, String>> judge(Path folder) throws Exception {
        Map<?, ?> settings = Utils.loadProps(folder.resolve("producer.properties").toString());
        return Map.of("kafka-producer", KafkaClients.producer(settings, ALWAYS));
    }
}
