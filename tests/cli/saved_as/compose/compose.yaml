services:
  # One node
  kafka:
    image: apache/kafka:3.9.0
    mem_limit: ${MEMORY}
    env_file: node.env
    deploy:
      replicas: 1
    environment:
      KAFKA_HEAP_OPTS: >-
        -Xms2g
        -Xmx2g
      KAFKA_CFG_NUM_PARTITIONS: 6
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 3
