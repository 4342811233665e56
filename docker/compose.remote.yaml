# Opens PostgreSQL and Redis to workers on other machines, at an address of a private network.
services:
  postgres:
    ports: ["${WENMAI_PRIVATE_ADDRESS:?Set it in docker/.env}:5432:5432"]
  redis:
    ports: ["${WENMAI_PRIVATE_ADDRESS}:6379:6379"]
