import { z } from "zod";

export const STOPS = [1, 2, 3, 4, 5] as const;
// The OpenAPI generator would otherwise list only the first value.
export const stopSchema = z.literal(STOPS, "must be 1, 2, 3, 4 or 5").meta({ enum: [...STOPS] });
export type Stop = z.infer<typeof stopSchema>;

export const DEFAULT_STOP: Stop = 4;

export type Mode = "OVERWRITE" | "MERGE";

export const SPECTRUM: Record<Stop, { name: string; effect: string }> = {
  1: {
    name: "Sole optimization",
    effect: "Displaces all four guideline lists. The instruction is the only objective.",
  },
  2: {
    name: "Emergency override",
    effect: "Displaces the guideline lists that you do not keep. The instruction leads.",
  },
  3: {
    name: "Added constraints",
    effect: "Keeps the base guidelines. The instruction adds requirements to meet as well.",
  },
  4: {
    name: "Natural addition",
    effect: "Keeps the base guidelines. The instruction is one more guideline.",
  },
  5: {
    name: "Gentle enhancement",
    effect: "Keeps the base guidelines. The instruction is an option, used where it fits.",
  },
};

export function isOverrideStop(stop: Stop): boolean {
  return stop <= 2;
}

export function modeOf(stop: Stop): Mode {
  return isOverrideStop(stop) ? "OVERWRITE" : "MERGE";
}

/** The stop for a record that has only `overrides_instructions`. */
export function stopFromFlag(overridesInstructions: boolean): Stop {
  return overridesInstructions ? 1 : DEFAULT_STOP;
}
