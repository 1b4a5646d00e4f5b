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
        managedLedgerDefaultEnsembleSize: "5"
