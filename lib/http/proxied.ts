import { isLoopback } from "@/lib/config/loopback";

/** Next fills in the `x-forwarded` pair on a direct request too, so these count by what they name. */
const NAMING = ["x-forwarded-for", "x-forwarded-host", "x-real-ip", "origin"];

/** A proxy on this machine would pass on to anyone what loopback alone entitles a caller to. */
export function isProxied(headers: Headers): boolean {
  const named = NAMING.flatMap((name) => headers.get(name)?.split(",") ?? []);
  const isLocal = (place: string): boolean => isLoopback(place.trim().replace(/^https?:\/\/|^::ffff:/, ""));
  return headers.has("forwarded") || headers.has("via") || !named.every(isLocal);
}
