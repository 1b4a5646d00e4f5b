apiVersion: kafka.strimzi.io/v1beta2
kind: Kafka
metadata:
  name: orders
spec:
  # Brokers
  kafka:
    version: 3.7.0
    replicas: 2
    storage:
      type: ephemeral
    config:
      auto.create.topics.enable: false
      min.insync.replica: 2
      default.replication.factor: 3
