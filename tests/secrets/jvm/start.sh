#!/bin/sh
readonly STORE_PASSWORD=hush190
export KAFKA_OPTS="-Dssl.key.password='hush191 hush192' -Dtrust.password=$STORE_PASSWORD"
java -Xms4g -Xmx1g $KAFKA_OPTS "-Dclient.secret=hush193 hush194" -Dpassword=hush195\ hush196 -jar app.jar --password hush197
: "${API_TOKEN:=hush198}"
java -Xms4g -Xmx1g -Dsasl.jaas.config="a.B required user_app=\"hush199\";" -jar app.jar
