java -Xmx1g -Dssl.key.password="hush210 hush211 -jar app.jar
