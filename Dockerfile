# Debian, not Alpine: the lock of the embedded database is built for glibc.
FROM node:24-trixie-slim AS build
WORKDIR /src
COPY . .
# The server's tarball holds every dependency, at the version in the lockfile.
RUN npm run pack -- /tarballs \
 && npm install --global --offline --prefix /opt/belay /tarballs/belay-server-*.tgz

FROM node:24-trixie-slim
# Debian withdraws a version when it has a fix, so a pin would break the build.
# hadolint ignore=DL3008
RUN apt-get update \
 && apt-get install -y --no-install-recommends tini \
 && rm -rf /var/lib/apt/lists/* \
 && install -d -o node -g node -m 700 /data
COPY --from=build /opt/belay /opt/belay
ENV PATH=/opt/belay/bin:$PATH \
    BELAY_HOST=0.0.0.0

# The user "node". Kubernetes can tell that a user is not root only by its number.
USER 1000:1000
# Without DATABASE_URL, every command finds the embedded database in ./.belay.
WORKDIR /data
VOLUME /data
EXPOSE 4318

HEALTHCHECK --interval=10s --timeout=10s --start-period=60s \
  CMD ["node", "-e", "fetch('http://127.0.0.1:4318/api/health').then(({ ok }) => process.exit(ok ? 0 : 1))"]

# Process 1 is deaf to a signal that it has no handler for, as the server is while it starts.
ENTRYPOINT ["tini", "--", "belay"]
CMD ["serve"]
