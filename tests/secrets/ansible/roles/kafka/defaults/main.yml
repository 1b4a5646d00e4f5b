store_password: hush321
keep: week
