services:
  kafka:
    image: apache/kafka:3.8.0
    environment:
      KAFKA_SSL_KEY_PASSWORD: hush208: hush209
