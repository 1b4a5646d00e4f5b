pulsar-admin namespaces create shop/orders --clusters west,east
# Limits
for namespace in orders; do
  pulsar-admin namespaces set-retention shop/$namespace --size 0 --time 7d
done
pulsar-admin namespaces set-persistence shop/orders \
  --bookkeeper-ensemble 2 --bookkeeper-ack-quorum 2 --ml-mark-delete-max-rate 0 --bookkeeper-write-quorum 3
