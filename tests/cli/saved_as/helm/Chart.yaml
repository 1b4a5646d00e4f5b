apiVersion: v2
name: shop
version: 1.0.0
# Charts
dependencies:
  - name: kafka
    repository: "@bitnami"
    version: 30.1.8
