import type { Stop } from "@/lib/domain/spectrum";

export interface BehaviorRef {
  id: string;
  version: number;
  name: string;
  stop: Stop;
  safeguard: boolean;
}
