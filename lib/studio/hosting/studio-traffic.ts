import { perObject } from "@/lib/domain/cache";
import { observedTraffic } from "@/lib/runtime/observed-traffic";
import type { Studio } from "../studio";
import { studioHost } from "./studio-host";

export const studioTraffic = perObject((studio: Studio) => observedTraffic(studioHost(studio), studio.log));
