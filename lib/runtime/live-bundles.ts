import type { Studio } from "@/lib/studio/studio";
import { type Bundle, signBundle } from "./bundle";
import { findService } from "./find-service";
import { signingKey } from "./signing-key";
import { liveServicesOf } from "./studio-host";

export async function liveBundle(studio: Studio, idOrName: string): Promise<Bundle> {
  const live = findService(liveServicesOf(await studio.live()), idOrName);
  return signBundle(live, await signingKey(studio.database));
}

/** One for each live service, all of the same release. */
export async function liveBundles(studio: Studio): Promise<Bundle[]> {
  const key = await signingKey(studio.database);
  return liveServicesOf(await studio.live()).map((live) => signBundle(live, key));
}
