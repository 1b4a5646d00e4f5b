kafka:
  # Brokers
  heapOpts: -Xms2g -Xmx2g
  controller:
    replicaCount: 2
    resources:
      limits:
        memory: 1Gi
    extraConfig: |
      segment.bytes=26214400
      default.replication.factor=3
