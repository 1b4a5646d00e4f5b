apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: bus
spec:
  chart:
    spec:
      chart: pulsar
      version: 4.2.0
      sourceRef:
        kind: HelmRepository
        name: apache
  values:
    broker:
      configData:
        brokerClientAuthenticationParameters: token:hush300
        managedLedgerDefaultEnsembleSize: "5"
        tlsKeyStorePassword: hush301
