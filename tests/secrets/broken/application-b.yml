spring:
  kafka:
    ssl:
      key-password: !hush203 hush204
