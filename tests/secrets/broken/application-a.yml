spring:
  kafka:
    ssl:
      key-password: *hush202
