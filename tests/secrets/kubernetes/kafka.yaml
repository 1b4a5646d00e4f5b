apiVersion: v1
data:
  KAFKA_NUM_IO_THREADS: hush150
  admin: hush151
kind: Secret
metadata:
  name: kafka
stringData:
  consumer.properties: |
    bootstrap.servers=hush152
    group.id=hush153
    max.poll.records=0
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: client
data:
  consumer.properties: |
    bootstrap.servers=kafka:9092
    group.id=orders
    ssl.key.password=hush154
    max.poll.record=5
  producer.properties: "bootstrap.servers=kafka:9092\nacks=2\nssl.key.password=hush155 hush156\nssl.keystore.password hush157\n"
  jaas.conf: |
    KafkaServer {
      org.apache.kafka.common.security.plain.PlainLoginModule required
      user_admin="hush158";
    };
---
apiVersion: v1
kind: Pod
metadata:
  name: kafka
spec:
  containers:
    - name: kafka
      image: apache/kafka:3.8.0
      envFrom:
        - secretRef:
            name: kafka
      env:
        - name: KAFKA_NUM_PARTITION
          value: "3"
        - name: KAFKA_SSL_KEY_PASSWORD
          # Rotated each year.
          value: hush159
        - value: hush160
          name: KAFKA_SSL_KEYSTORE_PASSWORD
        - {name: KAFKA_SSL_TRUSTSTORE_PASWORD, value: hush161}
        - name: "KAFKA_SASL_JAAS_CONFIG"
          value: >-
            org.apache.kafka.common.security.plain.PlainLoginModule required
            user_admin="hush162"
        # - name: OLD_PASSWORD
        #   value: hush163
        - name: KAFKA_HEAP_OPTS
          value: -Xmx2g -Dtrust.password=$(KAFKA_SSL_KEY_PASSWORD)
      resources:
        limits:
          memory: 1Gi
    - name: tool
      image: example/tool
      args:
      - --password
      - hush164
