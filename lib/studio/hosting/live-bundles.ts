import { type Bundle, signBundle } from "@/lib/formats/signed-bundle";
import { findService } from "@/lib/runtime/find-service";
import type { Studio } from "../studio";
import { signingKey } from "./signing-key";
import { studioHost } from "./studio-host";

export async function liveBundle(studio: Studio, idOrName: string): Promise<Bundle> {
  const live = findService(await studioHost(studio).services(), idOrName);
  return signBundle(live, await signingKey(studio.database));
}

/** One for each live service, all of the same release. */
export async function liveBundles(studio: Studio): Promise<Bundle[]> {
  const key = await signingKey(studio.database);
  return (await studioHost(studio).services()).map((live) => signBundle(live, key));
}
