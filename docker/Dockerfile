# From the repository's root: docker build -f docker/Dockerfile -t hookline .
ARG BASE=debian:12-slim

ARG MICROMAMBA=mambaorg/micromamba:2

FROM ${MICROMAMBA} AS micromamba

FROM ${BASE} AS build
COPY --from=micromamba /bin/micromamba /usr/local/bin/
WORKDIR /src
COPY scripts/setup scripts/fetch-sources scripts/
RUN scripts/setup
COPY . .
RUN scripts/build hookline hookline-bot \
 && scripts/build-web \
 && cmake --install build --component server --strip --prefix /out/usr/local \
 && rm -rf build ~/.cache ~/.local ~/micromamba \
 && mkdir debian && touch debian/control \
 && dpkg-shlibdeps -O /out/usr/local/bin/* | cut -d= -f2- >/depends

FROM ${BASE}
COPY --from=build /depends /tmp/depends
RUN apt-get update -qq \
 && apt-get satisfy -qq --no-install-recommends -o 'DPkg::Options::=--path-exclude=/usr/share/doc/*/*.gz' \
      "$(cat /tmp/depends)" \
 && apt-get clean && rm -rf /var/lib/apt/lists/* /tmp/depends \
 && install -d -o 10001 -g 10001 /data \
 && install -D -m 644 /dev/null /etc/hookline/server.toml
COPY --from=build /out/ /
# For webhooks. The package would bring the openssl command along.
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
ENV HOOKLINE_DATA=/data HOOKLINE_CONFIG=/etc/hookline/server.toml HOOKLINE_WEB_PORT=27680
USER 10001:10001
VOLUME /data
EXPOSE 27600/udp 27600/tcp 27680/tcp
HEALTHCHECK --interval=15s --timeout=5s CMD ["hookline", "admin", "health"]
ENTRYPOINT ["hookline"]
CMD ["serve"]
