# From the root of a checkout: docker build -f deploy/Dockerfile -t behavior-studio .
FROM node:22-bookworm AS build
WORKDIR /source
COPY . .
RUN npm pack --pack-destination /tmp
WORKDIR /app
RUN npm install --prefix /app --no-audit --no-fund /tmp/behavior-studio-*.tgz

# A turn fetches the embedding model, so that a container starts without the internet.
ENV XDG_CACHE_HOME=/cache
RUN node_modules/.bin/behavior-studio simulate --behaviors /source/examples/health.yaml --input /source/examples/messages.csv

FROM node:22-bookworm-slim
COPY --from=build /app /app
COPY --from=build --chown=node:node /cache /cache
RUN install -d -o node -g node /data
ENV NODE_ENV=production \
  PATH=/app/node_modules/.bin:$PATH \
  XDG_CACHE_HOME=/cache \
  STUDIO_DATA_DIR=/data \
  STUDIO_HOST=0.0.0.0 \
  PORT=3000
USER 1000:1000
WORKDIR /data
EXPOSE 3000
HEALTHCHECK --start-period=60s CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/api/health`).then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["behavior-studio"]
CMD ["start"]
