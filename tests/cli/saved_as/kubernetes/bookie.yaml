apiVersion: v1
kind: ConfigMap
metadata:
  name: bookie
data:
  # Disks
  bookkeeper.conf: |
    bookiePort=3181
    journalSyncData=false
    diskUsageThreshold=0.85
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: bookie
spec:
  replicas: 3
  template:
    spec:
      containers:
        - name: bookie
          image: apachepulsar/pulsar:4.0.6
          command: [sh, -c]
          args:
            - |
              bin/apply-config-from-env.py conf/bookkeeper.conf
              exec bin/pulsar bookie
          env:
            - name: BOOKIE_MEM
              value: -Xmx2g -XX:MaxDirectMemorySize=2g
          volumeMounts:
            - {name: conf, mountPath: /pulsar/conf}
          resources:
            limits:
              memory: 2147483648
      volumes:
        - {name: conf, configMap: {name: bookie}}
