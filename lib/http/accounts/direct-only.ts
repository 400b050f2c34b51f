import type { Context, Next } from "hono";
import { isLocalOnly, isLoopback } from "@/lib/config/loopback";
import { StudioError } from "@/lib/domain/errors";
import type { AppEnv } from "../route";

/** Next fills in the `x-forwarded` pair on a direct request too, so these count by what they name. */
const NAMING = ["x-forwarded-for", "x-forwarded-host", "x-real-ip", "origin"];

function isProxied(headers: Headers): boolean {
  const named = NAMING.flatMap((name) => headers.get(name)?.split(",") ?? []);
  const isLocal = (place: string): boolean => isLoopback(place.trim().replace(/^https?:\/\/|^::ffff:/, ""));
  return headers.has("forwarded") || headers.has("via") || !named.every(isLocal);
}

/** For what loopback alone entitles a caller to. A proxy on this machine would pass that on to anyone. */
export async function directOnly(context: Context<AppEnv>, next: Next): Promise<void> {
  if (isLocalOnly(context.var.studio.environment) && isProxied(context.req.raw.headers)) {
    throw new StudioError(
      "forbidden",
      "The sample and the first run are not offered through a proxy. Open the studio at its own address, or set STUDIO_URL and use the link that it prints.",
    );
  }
  await next();
}
