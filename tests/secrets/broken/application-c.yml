spring:
  kafka:
    properties:
      sasl.jaas.config: >
      org.apache.kafka.common.security.plain.PlainLoginModule required user_app="hush205";
      acks: all
