import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import kafka.server.KafkaConfig;
import org.apache.kafka.common.utils.Utils;

/** Gives server.properties to KafkaConfig, which opens no socket. */
final class BrokerOracle implements Oracle {
    @Override
    public List<Key> keys() throws Exception {
        Object companion = Reflect.field(Class.forName("kafka.server.KafkaConfig$"), "MODULE$");
        return KafkaSettings.keys(Reflect.call(companion, "configDef"));
    }

    @Override
    public Map<String, Map<String, String>> judge(Path folder) throws Exception {
        Properties settings = Utils.loadProps(folder.resolve("server.properties").toString());
        KafkaConfig config = KafkaConfig.fromProps(settings, false);
        return Map.of("kafka-broker", KafkaSettings.values(config.values(), settings.keySet()));
    }
}
