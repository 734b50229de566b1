# A public server with PostgreSQL and TLS. docs/operating.md says how to start it.

x-confined: &confined
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: local

services:
  proxy:
    <<: *confined
    build:
      context: .
      target: proxy
    environment:
      TAPEDECK_DOMAIN: ${TAPEDECK_DOMAIN:?set it in .env to the site's name, such as magic.example.org}
    # Caddy's program is marked with this capability, and does not start without it.
    cap_add: [NET_BIND_SERVICE]
    sysctls:
      net.ipv4.ip_unprivileged_port_start: 0
    # IPv4 only. Docker would pass on IPv6 visitors under its own address, and they would all count as one client.
    ports: ["0.0.0.0:80:80", "0.0.0.0:443:443"]
    volumes: ["certificates:/var/lib/proxy"]
    networks:
      web:
        ipv4_address: &proxy 172.29.83.2
    depends_on: [tapedeck]

  tapedeck:
    <<: *confined
    build:
      context: .
      target: server
    init: true
    command:
      - serve
      - --host=0.0.0.0
      - --public-url=https://${TAPEDECK_DOMAIN}
      - --workers=${TAPEDECK_WORKERS:-1}
      - --trust
      - *proxy
    environment:
      TAPEDECK_DB: postgresql://tapedeck@database/tapedeck
      TAPEDECK_URL: https://${TAPEDECK_DOMAIN}
      PGPASSWORD: &password ${POSTGRES_PASSWORD:?set it in .env to a long random password}
    ulimits:
      nofile: 65536
    stop_grace_period: 20s
    tmpfs: [/tmp]
    volumes: ["home:/var/lib/tapedeck"]
    networks: [web, storage]
    depends_on:
      database:
        condition: service_healthy

  database:
    <<: *confined
    image: postgres:17
    user: postgres
    environment:
      POSTGRES_USER: tapedeck
      POSTGRES_PASSWORD: *password
    healthcheck:
      # By TCP, since the server that sets up a new database listens only on its socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=tapedeck]
      interval: 5s
      retries: 24
    shm_size: 256mb
    tmpfs: [/tmp, "/var/run/postgresql:mode=1777"]
    volumes: ["database:/var/lib/postgresql/data"]
    networks: [storage]

networks:
  web:
    ipam:
      config:
        # Other containers get their addresses from the upper half, so none can have the proxy's.
        - subnet: 172.29.83.0/24
          ip_range: 172.29.83.128/25
  storage:
    internal: true

volumes:
  certificates:
  database:
  home:
