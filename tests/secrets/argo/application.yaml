apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: bus
spec:
  source:
    repoURL: https://pulsar.apache.org/charts
    chart: pulsar
    targetRevision: 4.2.0
    helm:
      values: |
        broker:
          configData:
            managedLedgerDefaultEnsembleSize: "5"
            tlsKeyStorePassword: hush310
      parameters:
        - name: broker.configData.tlsTrustStorePassword
          value: hush311
        - {name: broker.configData.managedLedgerDefaultAckQuorum, value: '9'}
