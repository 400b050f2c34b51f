import type { Context, Next } from "hono";
import { StudioError } from "@/lib/domain/errors";
import type { AppEnv } from "./route";

const LOOPBACK = /^(localhost|127(\.\d{1,3}){3}|::1|\[::1\])(:\d+)?$/i;

/**
 * Keeps other sites in the user's browser out. A page elsewhere could write here directly,
 * or read by pointing its own host name at the loopback address.
 */
export async function sameSiteOnly(context: Context<AppEnv>, next: Next): Promise<void> {
  const host = context.req.header("host") ?? new URL(context.req.url).host;
  if (LOOPBACK.test(context.var.studio.environment.STUDIO_HOST) && !LOOPBACK.test(host)) {
    throw new StudioError(
      "forbidden",
      "This studio answers only at localhost. Set STUDIO_HOST to change that.",
    );
  }
  const site = context.req.header("sec-fetch-site");
  const origin = context.req.header("origin");
  const crossSite = site ? site !== "same-origin" : origin !== undefined && !origin.endsWith(`//${host}`);
  if (crossSite && !["GET", "HEAD"].includes(context.req.method)) {
    throw new StudioError("forbidden", "Another site cannot write to this studio.");
  }
  await next();
}
