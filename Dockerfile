# docker build -t shipmate .
# docker run -p 3847:3847 -v shipmate:/data -e ANTHROPIC_API_KEY shipmate
#
# bubblewrap needs user namespaces, which Docker's default profiles refuse: see docs/security.md.
# Gates run in this image, so build on it to add your repositories' toolchains.
ARG BASE=debian:trixie-slim
FROM $BASE

RUN apt-get update \
    && apt-get install -y --no-install-recommends bubblewrap ca-certificates git git-lfs nodejs npm python3-venv tini \
    && rm -rf /var/lib/apt/lists/*

ARG CLAUDE_CODE_VERSION=2.1.358
RUN npm install --global "@anthropic-ai/claude-code@$CLAUDE_CODE_VERSION" \
    && npm cache clean --force \
    && claude --version

# The environment stays off PATH, which agents and gates inherit.
COPY . /tmp/source
RUN python3 -m venv /opt/shipmate \
    && /opt/shipmate/bin/pip install --no-cache-dir --constraint /tmp/source/constraints.txt /tmp/source \
    && rm -rf /tmp/source \
    && printf '[server]\nhost = "0.0.0.0"\n' > /opt/shipmate/config.toml \
    && useradd --create-home --uid 1000 shipmate \
    && install -d -o shipmate -g shipmate -m 700 /data

USER shipmate
WORKDIR /home/shipmate
ENV SHIPMATE_HOME=/data
VOLUME /data
EXPOSE 3847

# server.json says where the server listens, whatever port is configured.
HEALTHCHECK --interval=30s --timeout=5s --start-period=30s CMD ["python3", "-Ic", \
    "import json, os, urllib.request as r; url = json.load(open(os.environ['SHIPMATE_HOME'] + '/server.json'))['url']; r.build_opener(r.ProxyHandler({})).open(url + '/healthz')"]

# An empty volume gets a config that listens beyond the container. Keep that `host` in one of your own.
ENTRYPOINT ["tini", "--", "sh", "-c", \
    "[ -e \"$SHIPMATE_HOME/config.toml\" ] || cp /opt/shipmate/config.toml \"$SHIPMATE_HOME\"; exec /opt/shipmate/bin/shipmate \"$@\"", "shipmate"]
CMD ["serve"]
