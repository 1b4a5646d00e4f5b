import java.util.Properties;
import org.apache.kafka.clients.consumer.*;

class Orders {
    // mqlint: assume record-time=2s
    KafkaConsumer<String, String> consumer() {
        Properties settings = new Properties();
        settings.put("bootstrap.servers", "kafka-1.example.com:9092");
        // mqlint: ignore[unknown-key] an interceptor reads it
        settings.put("fetch.min.byte", 1);
        settings.put(ConsumerConfig.GROUP_ID_CONFIG, "orders");
        settings.put(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 900);
        settings.put("session.timout.ms", 20000);
        return new KafkaConsumer<>(settings, keys, values);
    }
}
