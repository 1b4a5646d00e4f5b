HEAP="-Xms4g -Xmx2g"
# Collector
if [ -z "$GC" ]; then
  GC="-XX:+UseG1GC -XX:+UseParallelGC"
fi
exec java $HEAP $GC -jar orders.jar
