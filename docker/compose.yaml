# docker compose -f docker/compose.yaml up -d
name: hookline
services:
  hookline:
    build: { context: .., dockerfile: docker/Dockerfile }
    image: hookline
    pull_policy: build # or an image from an older checkout would be used
    restart: unless-stopped
    ports:
      - 27600:27600/udp
      - 27680:27680/tcp # the pages, and the game for browsers
      - 127.0.0.1:27600:27600/tcp # metrics and admin, for this machine only
    environment:
      HOOKLINE_HTTP_BIND: 0.0.0.0
      HOOKLINE_DATABASE: ${HOOKLINE_DATABASE:-}
    volumes:
      - data:/data
      - ../configs/server.toml:/etc/hookline/server.toml:ro
    read_only: true
    cap_drop: [ALL]
    security_opt: [no-new-privileges]
    logging: { driver: local } # which rotates
volumes:
  data:
