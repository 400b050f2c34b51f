import type { Context, Next } from "hono";
import { isLocalOnly } from "@/lib/config/loopback";
import { StudioError } from "@/lib/domain/errors";
import { isProxied } from "../proxied";
import type { AppEnv } from "../route";

/** For what loopback alone entitles a caller to. */
export async function directOnly(context: Context<AppEnv>, next: Next): Promise<void> {
  if (isLocalOnly(context.var.studio.environment) && isProxied(context.req.raw.headers)) {
    throw new StudioError(
      "forbidden",
      "The sample and the first run are not offered through a proxy. Open the studio at its own address, or start it on an empty data folder with STUDIO_URL set and use the link that it prints.",
    );
  }
  await next();
}
