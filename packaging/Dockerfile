# Build this in the folder that the server's tarball unpacks to:  docker build -t mcpstack .
FROM debian:12-slim
RUN apt-get update \
  && apt-get install --yes --no-install-recommends ca-certificates \
  && rm -rf /var/lib/apt/lists/* \
  && useradd --uid 10001 --no-create-home mcpstack \
  && install --directory --owner mcpstack --group mcpstack --mode 700 /data

COPY bin /opt/mcpstack/bin
COPY lib /opt/mcpstack/lib
COPY THIRD-PARTY-NOTICES.txt /opt/mcpstack/

USER 10001
ENV PATH=/opt/mcpstack/bin:$PATH MCPSTACK_HOST=0.0.0.0 MCPSTACK_DATA=/data
VOLUME /data
EXPOSE 8700
ENTRYPOINT ["mcpstack"]
CMD ["serve"]
