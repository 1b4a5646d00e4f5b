sasl:
  client:
    passwords:
    - hush170
    - hush171
  interbroker:
    password: hush172
controller:
  replicaCount: 3
  heapOpts: -Xmx8g -Dssl.password=hush173
  resourcesPreset: small
  extraConfig: |
    num.partition=3
    ssl.key.password=hush174
  extraEnvVars:
    - name: KAFKA_CFG_SSL_KEYSTORE_PASSWORD
      value: hush175
kraft:
  enabled: true
