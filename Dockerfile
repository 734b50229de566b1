# The server is the last stage, so `docker build .` gives it. compose.yaml also uses the proxy's stage.

FROM caddy:2 AS proxy
RUN adduser -S -u 10002 -h /var/lib/proxy proxy
ENV XDG_DATA_HOME=/var/lib/proxy XDG_CONFIG_HOME=/var/lib/proxy
COPY Caddyfile /etc/caddy/Caddyfile
RUN chmod a+r /etc/caddy/Caddyfile
USER 10002

FROM python:3.11-slim AS build
COPY . /src
RUN python -m venv /opt/tapedeck && /opt/tapedeck/bin/pip install --no-cache-dir "/src[postgres]"

FROM python:3.11-slim AS server
RUN useradd --uid 10001 --home-dir /var/lib/tapedeck --no-create-home tapedeck \
    && install -d -o tapedeck -g tapedeck -m 700 /var/lib/tapedeck
COPY --from=build /opt/tapedeck /opt/tapedeck
ENV PATH=/opt/tapedeck/bin:$PATH TAPEDECK_HOME=/var/lib/tapedeck
USER 10001
WORKDIR /var/lib/tapedeck
VOLUME /var/lib/tapedeck
EXPOSE 8000
HEALTHCHECK --start-period=2m \
    CMD ["python", "-c", "import httpx; httpx.get('http://127.0.0.1:8000/healthz', trust_env=False).raise_for_status()"]
ENTRYPOINT ["tapedeck"]
CMD ["serve", "--host", "0.0.0.0"]
