<project xmlns="http://maven.apache.org/POM/4.0.0">
  <!-- Versions -->
  <parent>
    <groupId>org.springframework.boot</groupId>
    <artifactId>spring-boot-starter-parent</artifactId>
    <version>2.7.18</version>
  </parent>
  <properties>
    <kafka.version>3.3.2</kafka.version>
  </properties>
</project>
