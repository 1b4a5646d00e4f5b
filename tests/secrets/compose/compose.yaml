services:
  kafka:
    image: bitnami/kafka:3.8.0
    env_file: kafka.env
    mem_limit: 1g
    environment:
      KAFKA_CFG_NUM_PARTITION: 3
      KAFKA_CLIENT_PASSWORDS: hush130,hush131
      KAFKA_CFG_SSL_KEY_PASWORD: hush132
      KAFKA_CFG_SSL_KEYSTORE_PASSWORD: ${STORE:-hush133}
      KAFKA_SSL_TRUSTSTORE_PASSWORD: hush134
      KAFKA_HEAP_OPTS: -Xmx2g -Djavax.net.ssl.keyStorePassword=hush135 -XX:+UseNoSuchGC
      KAFKA_CFG_LISTENER_NAME_A_PLAIN_SASL_JAAS_CONFIG: |
        org.apache.kafka.common.security.plain.PlainLoginModule required
        user_admin="hush136";
  broker:
    image: apachepulsar/pulsar:3.3.0
    command: sh -c "bin/apply-config-from-env.py conf/broker.conf && bin/pulsar broker --token hush137"
    environment:
      - brokerClientAuthenticationParameters=token:hush138
      - "PULSAR_PREFIX_tokenSecretKey=hush139 hush140"
      - PULSAR_PREFIX_managedLedgerDefaultEnsembleSize=0
    healthcheck:
      test: ["CMD", "bin/pulsar-admin", "--auth-params", "hush141", "brokers", "healthcheck"]
