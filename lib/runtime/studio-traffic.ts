import { messageOf } from "@/lib/domain/errors";
import type { Studio } from "@/lib/studio/studio";
import { studioHost } from "./studio-host";
import { createTraffic, type Traffic } from "./traffic";

const known = new WeakMap<Studio, Traffic>();

function report(error: unknown): void {
  console.error(`A live turn failed out of its caller's sight: ${messageOf(error)}`);
}

export function studioTraffic(studio: Studio): Traffic {
  const traffic = known.get(studio) ?? createTraffic(studioHost(studio), report);
  known.set(studio, traffic);
  return traffic;
}
