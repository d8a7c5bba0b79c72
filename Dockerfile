FROM node:22-bookworm-slim AS build
WORKDIR /app
COPY package.json package-lock.json .npmrc ./
COPY scripts/toolchain scripts/toolchain
RUN npm ci --ignore-scripts --omit=dev
COPY tsconfig.json ./
COPY scripts scripts
COPY src src
COPY web web
RUN node scripts/ensure.js server

FROM node:22-bookworm-slim AS dependencies
WORKDIR /app
COPY package.json package-lock.json .npmrc ./
# The toolchain's workspace would bring in the compilers. Versions still come from the lockfile.
RUN npm pkg delete workspaces devDependencies && npm install --ignore-scripts --omit=optional

FROM node:22-bookworm-slim
WORKDIR /app
ENV NODE_ENV=production HOST=0.0.0.0 PORT=3000 DATA_DIR=/data
RUN install -d -o node -g node /data
COPY package.json LICENSE ./
COPY prisma prisma
COPY fonts fonts
COPY --from=dependencies /app/node_modules node_modules
COPY --from=build /app/dist dist
USER node
EXPOSE 3000
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/ready`).then((reply) => process.exit(reply.ok ? 0 : 1), () => process.exit(1))"]
CMD ["node", "dist/cli/main.js"]
