import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;

/**
 * Fills a topic of one partition, and has a group of two work through it until it is drained or a batch has
 * been processed twice. Arguments: the consumer's properties, the backlog, and the milliseconds a record.
 */
final class SlowConsumer {
    private final Properties config = new Properties();
    private final CompletableFuture<Void> done = new CompletableFuture<>();
    private final int backlog;
    private final long recordNanos;
    private final boolean[] processed;
    private int largest;
    private int repeated;

    private SlowConsumer(int backlog, long recordMillis) {
        this.backlog = backlog;
        this.recordNanos = TimeUnit.MILLISECONDS.toNanos(recordMillis);
        this.processed = new boolean[backlog];
    }

    public static void main(String[] args) throws Exception {
        new SlowConsumer(Integer.parseInt(args[1]), Long.parseLong(args[2])).run(Path.of(args[0]));
    }

    private void run(Path file) throws Exception {
        try (InputStream in = Files.newInputStream(file)) {
            config.load(in);
        }
        String name = config.getProperty("group.id");
        Map<String, Object> broker = Map.of("bootstrap.servers", config.get("bootstrap.servers"));
        try (Admin admin = Admin.create(broker)) {
            admin.createTopics(List.of(new NewTopic(name, 1, (short) 1))).all().get();
            fill(broker, name);
            // The second member is idle until the first is evicted, and then is the next owner.
            for (int i = 0; i < 2; i++) {
                Thread member = new Thread(() -> consume(name), "member-" + i);
                member.setDaemon(true);
                member.start();
            }
            done.get();
            long committed = admin.listConsumerGroupOffsets(name).partitionsToOffsetAndMetadata().get()
                    .values().stream().mapToLong(OffsetAndMetadata::offset).sum();
            System.out.println("largest=" + largest + " committed=" + committed + " repeated=" + repeated);
        }
    }

    private void fill(Map<String, Object> broker, String topic) {
        StringSerializer text = new StringSerializer();
        try (KafkaProducer<String, String> producer = new KafkaProducer<>(broker, text, text)) {
            for (int i = 0; i < backlog; i++) {
                producer.send(new ProducerRecord<>(topic, "record " + i), (metadata, error) -> {
                    if (error != null) {
                        done.completeExceptionally(error);
                    }
                });
            }
        }
    }

    private void consume(String topic) {
        try (KafkaConsumer<String, String> consumer = new KafkaConsumer<>(config)) {
            consumer.subscribe(List.of(topic));
            while (true) {
                ConsumerRecords<String, String> batch = consumer.poll(Duration.ofMillis(50));
                if (batch.isEmpty()) {
                    continue;
                }
                // One deadline for the batch, so that a busy machine does not add a delay to each record.
                TimeUnit.NANOSECONDS.sleep(batch.count() * recordNanos);
                try {
                    consumer.commitSync();
                } catch (CommitFailedException error) {
                    System.out.println(error);
                }
                count(batch);
            }
        } catch (InterruptedException | RuntimeException error) {
            done.completeExceptionally(error);
        }
    }

    private synchronized void count(ConsumerRecords<String, String> batch) {
        largest = Math.max(largest, batch.count());
        for (ConsumerRecord<String, String> record : batch) {
            int offset = (int) record.offset();
            repeated += processed[offset] ? 1 : 0;
            processed[offset] = true;
        }
        if (repeated > 0 || processed[backlog - 1]) {
            done.complete(null);
        }
    }
}
