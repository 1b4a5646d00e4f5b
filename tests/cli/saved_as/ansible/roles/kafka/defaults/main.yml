# Retention
kafka:
  keep: week
