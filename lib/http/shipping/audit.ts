import { auditCsv, auditFilterSchema, auditQuerySchema, searchAudit } from "@/lib/shipping/audit/search";
import { verifyAudit } from "@/lib/shipping/audit/verify";
import { createRouter, route } from "../route";

export const auditRoutes = createRouter()
  .get(
    "/",
    route("read", { query: auditQuerySchema }, ({ studio, query }) => searchAudit(studio, query)),
  )
  .get(
    "/csv",
    route("read", { query: auditFilterSchema }, async ({ studio, query }) => ({
      csv: await auditCsv(studio, query),
    })),
  )
  // Whether the log, the versions and the releases are as they were written.
  .get(
    "/verification",
    route("read", {}, ({ studio }) => verifyAudit(studio)),
  );
