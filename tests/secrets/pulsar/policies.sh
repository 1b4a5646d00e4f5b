#!/bin/sh
TOKEN=hush70
ADMIN="bin/pulsar-admin --auth-params token:hush71"
$ADMIN namespaces set-retention a/b --size 0 --time 1h
bin/pulsar-admin --auth-plugin org.apache.pulsar.client.impl.auth.AuthenticationToken --auth-params '{"token": "hush72"}' namespaces set-retention a/c --size 0 --time 1h
bin/pulsar-admin --auth-params=hush73 --admin-url https://admin:hush74@pulsar.example.com namespaces set-message-ttl a/d --messageTTL -5
bin/pulsar-admin --auth-params \
  hush75 \
  namespaces set-retention a/e --size 0 --time 1h
curl -u admin:hush76 -H "Authorization: Bearer hush77" https://pulsar.example.com; bin/pulsar-admin namespaces set-retention a/f --size 0 --time 1h
curl --user admin:hush78 --header 'X-Api-Key: hush79' https://pulsar.example.com
