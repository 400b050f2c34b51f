/** @type {import("next").NextConfig} */
export default {
  serverExternalPackages: ["better-sqlite3"],
  poweredByHeader: false,
  devIndicators: false,
  agentRules: false,
  // Compression would hold back the events of a turn until the turn ends.
  compress: false,
  // `npm run typecheck` does this, without slowing the first start.
  typescript: { ignoreBuildErrors: true },
  experimental: { isrFlushToDisk: false, agentUpgrade: false },
};
