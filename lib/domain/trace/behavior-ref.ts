import type { Stop } from "../spectrum";

export interface BehaviorRef {
  id: string;
  version: number;
  name: string;
  stop: Stop;
  safeguard: boolean;
}
