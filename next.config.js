/** The second is its name over HTTPS. */
const SESSION_COOKIES = ["studio.session_token", "__Secure-studio.session_token"];
const PAGE_FOR_MEMBERS =
  "/:page((?!api/|v1/|metrics$|_next/|__nextjs|sign-in$|welcome$|invite$|icon\\.svg$).+)";

/** @type {import("next").NextConfig} */
export default {
  serverExternalPackages: ["better-sqlite3"],
  // Pages hold no data. The API checks the session itself, and the shell acts on its answer.
  redirects() {
    const missing = SESSION_COOKIES.map((key) => ({ type: /** @type {const} */ ("cookie"), key }));
    return [
      { source: "/", destination: "/sign-in", missing, permanent: false },
      { source: PAGE_FOR_MEMBERS, destination: "/sign-in?next=/:page", missing, permanent: false },
    ];
  },
  poweredByHeader: false,
  headers: async () => [
    {
      source: "/:path*",
      headers: [
        { key: "x-content-type-options", value: "nosniff" },
        { key: "referrer-policy", value: "same-origin" },
      ],
    },
  ],
  devIndicators: false,
  agentRules: false,
  // Compression would hold back the events of a turn until the turn ends.
  compress: false,
  // `npm run typecheck` does this, without slowing the first start.
  typescript: { ignoreBuildErrors: true },
  experimental: {
    isrFlushToDisk: false,
    agentUpgrade: false,
    // Nothing reads a build's source maps, and they slow the first start.
    turbopackSourceMaps: process.env.NODE_ENV === "development",
    // Most installs are built once, and the cache takes time to write and 160 MB to keep.
    turbopackFileSystemCacheForBuild: process.env.IS_FIRST_BUILD !== "true",
  },
};
