import org.apache.kafka.clients.consumer.*;

class Orders {
    static final String PASSWORD = "hush110";
    private static final String API_SECRET =
        "hush111";
    static final char[] KEY_PASSWORD = "hush112".toCharArray();

    void run() {
        Properties props = new Properties();
        props.put("bootstrap.servers", "app:hush113@kafka-1.example.com");
        props.put("group.id", "orders");
        props.put("session.timeout.ms", 10000);
        props.put(SslConfigs.SSL_KEY_PASSWORD_CONFIG, "hush114");
        // props.put("ssl.keystore.password", "hush115");
        props.put("heartbeat.interval.ms", 20000);
        props.put("sasl.jaas.config", "org.apache.kafka.common.security.plain.PlainLoginModule required"
            + " user_app=\"hush116\""
            + " password=\"" + PASSWORD + "\"");
        props.put("max.poll.records", 0); options.setPassword("hush117");
        props.put(SaslConfigs.SASL_JAAS_CONFIG, """
        org.apache.kafka.common.security.plain.PlainLoginModule required
        user_app="hush118"
        """);
        client.authentication(AuthenticationFactory.token("hush120"));
        props.put(
            "ssl.keystore.password",
            "hush121");
        new KafkaConsumer<>(props);
    }

    @KafkaListener(topics = "a", properties = {"max.poll.records=0", "ssl.key.password:hush122 hush123"})
    void listen(String record) {}
}
