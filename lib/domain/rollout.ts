import { z } from "zod";
import { listed } from "./display";
import { nameSchema, phraseSchema } from "./fields";
import { LIMITS } from "./limits";

export const SIDES = ["older", "newer"] as const;
export type Side = (typeof SIDES)[number];

const OUTCOME = "[a-z][a-z0-9_-]{0,39}";

export const outcomeSchema = z
  .string()
  .regex(
    new RegExp(`^${OUTCOME}$`),
    'must be up to 40 lowercase letters, digits, "-" or "_", as in "resolved"',
  );

/** Each is a share of conversations, but for `latency`. A named outcome is the measure `outcome:NAME`. */
export const MEASURE_NAMES = {
  helpful: "Helpful ratings",
  unhelpful: "Unhelpful ratings",
  changed: "Changed behaviors applied",
  overrides: "Overrides",
  unsure: "Unsure turns",
  escalations: "Escalations",
  degraded: "Degraded turns",
  latency: "Latency",
} as const;

export const GUARDABLE = Object.keys(MEASURE_NAMES).filter((measure) => measure !== "changed");

/** How many named outcomes are shown: the commonest. */
export const MOST_OUTCOMES = 20;

export function outcomeMeasure(name: string): string {
  return `outcome:${name}`;
}

export function isOutcome(measure: string): boolean {
  return measure.startsWith(outcomeMeasure(""));
}

export function measureName(measure: string): string {
  const names: Record<string, string> = MEASURE_NAMES;
  return names[measure] ?? `Outcome “${measure.slice(outcomeMeasure("").length)}”`;
}

/** As in "8.4%" or "12 ms". */
export function formatMeasure(measure: string, value: number): string {
  const [amount, unit] = measure === "latency" ? [value, " ms"] : [100 * value, "%"];
  return `${amount.toLocaleString("en", { maximumFractionDigits: Math.abs(amount) < 1 ? 2 : 1 })}${unit}`;
}

export const shareSchema = z
  .int("must be a whole percentage")
  .min(1, "must be from 1 to 100")
  .max(100, "must be from 1 to 100");

export const audienceSchema = z.strictObject({
  field: nameSchema.describe("Of the user model. Dots reach into nested values."),
  values: z
    .array(phraseSchema)
    .min(1, "needs at least one value")
    .max(LIMITS.linesPerList)
    .describe("It must hold one of these, in any case."),
});
export type Audience = z.infer<typeof audienceSchema>;

export const guardSchema = z.strictObject({
  measures: z
    .array(
      z
        .string()
        .regex(
          new RegExp(`^(${GUARDABLE.join("|")}|${outcomeMeasure(OUTCOME)})$`),
          `must be ${GUARDABLE.join(", ")} or outcome:NAME`,
        ),
    )
    .max(20)
    .default(["unhelpful", "degraded"])
    .describe("The rollout pauses when the newer side is clearly worse on one of these."),
  ends: z.boolean().default(false).describe("It ends instead, unless that would take a safeguard back."),
});
export type Guard = z.infer<typeof guardSchema>;

/** All that decides a conversation's side. */
export const splitSchema = z.object({
  number: z.int().min(1).describe("That of the release that began the rollout."),
  share: shareSchema.describe("The percentage of conversations, or of the audience's, on the newer side."),
  audience: audienceSchema.nullable(),
});
export type Split = z.infer<typeof splitSchema>;

/** Where a turn is counted. */
export const placementSchema = z.object({
  ...splitSchema.omit({ audience: true }).shape,
  side: z.enum(SIDES),
  conversation: z.string().max(64).describe("A hash of the conversation's id, or of its user."),
});
export type Placement = z.infer<typeof placementSchema>;

export const stepSchema = z.object({
  /** `withdrawn`: a withdrawal gave the sides new releases. */
  action: z.enum(["started", "widened", "paused", "resumed", "withdrawn", "completed", "ended"]),
  at: z.iso.datetime(),
  by: z.string(),
  reason: z.string(),
  share: shareSchema,
  older: z.int(),
  newer: z.int(),
});
export type Step = z.infer<typeof stepSchema>;

/** Who takes the steps that no person took. */
export const THE_GUARD = "the guard";

export const alarmSchema = z.object({
  at: z.iso.datetime(),
  measures: z.array(z.string()),
  message: z.string(),
  /** It waits in the inbox until then. */
  acknowledged_by: z.string().nullable(),
});
export type Alarm = z.infer<typeof alarmSchema>;

export const ROLLOUT_STATES = ["running", "paused", "completed", "ended"] as const;

/** A release that serves some conversations, beside the release before it. While it is open, `newer` is the highest. */
export interface Rollout extends Split, Record<Side, number> {
  state: (typeof ROLLOUT_STATES)[number];
  note: string;
  guard: Guard;
  /** Measures that someone resumed it in spite of. They pause it no more. */
  accepted: string[];
  alarm: Alarm | null;
  /** Ids of those that differ between the sides. Other services' conversations are not counted. */
  services: string[];
  behaviors: string[];
  /** It counts the sample's made-up conversations, and no real ones. */
  simulated: boolean;
  /** The first is its start. */
  steps: Step[];
}

export function isOpen({ state }: Pick<Rollout, "state">): boolean {
  return state === "running" || state === "paused";
}

/** The sum of one measure over the conversations that one side had at one share. */
export interface Total extends Pick<Placement, "share" | "side"> {
  measure: string;
  sum: number;
  squares: number;
}

/** What a `Total` can sum beside the measures. Turns that were left out are kept under the share 0. */
export const CONVERSATIONS = "conversations";
export const TURNS_LEFT_OUT = "turns_left_out";

function describeAudience({ field, values }: Audience): string {
  return `users whose ${field} is ${new Intl.ListFormat("en", { type: "disjunction" }).format(values)}`;
}

/** As in "10% of conversations". */
export function whoGetsNewer({ share, audience }: Omit<Split, "number">): string {
  if (!audience) return `${share}% of conversations`;
  return `${share < 100 ? `${share}% of the conversations of ` : ""}${describeAudience(audience)}`;
}

export function whoIsLeft({ share, audience }: Omit<Split, "number">): string {
  const outside = audience ? ["everyone outside the audience"] : [];
  const rest = `${100 - share}% of ${audience ? "the audience's " : ""}conversations`;
  const unsplit = share < 100 ? [rest, "every conversation with no id or user"] : [];
  return listed([...outside, ...unsplit]);
}

/** How the sample's simulated users take to the newer release. */
export const REACTIONS = ["better", "same", "worse"] as const;
export type Reaction = (typeof REACTIONS)[number];
export const SIMULATED_AT_ONCE = 2_000;
