import type { UserModel } from "./persona";
import type { Expectations } from "./scenario";
import type { Script } from "./script";
import type { Exclusion, Miss, Verdict } from "./trace";

export type Status = "passed" | "failed" | "skipped";

/**
 * `miss`: a behavior should have fired. `false_alarm`: one should not have. `mismatch`: the prompt, the tools or
 * the reply are wrong. `error`: the case could not be judged. `flaky`: it has failed on the very same content.
 */
export type FailureKind = "miss" | "false_alarm" | "mismatch" | "error" | "flaky";

export interface CheckResult {
  /** From 1, or null for the case as a whole. */
  turn: number | null;
  /** Null for a problem with the run itself. */
  expectation: keyof Expectations | null;
  status: Status;
  failure: FailureKind | null;
  message: string;
  /** For a check on a behavior that failed or met an unsure verdict: where the engine left it. Stored reports and `test --json` hold this key. */
  standing?: Verdict | Miss | Exclusion;
}

export interface Named {
  id: string;
  name: string;
}

/** The scenario, or the behavior whose example or counter-example the case is. */
export interface CaseSource extends Named {
  kind: "scenario" | "example" | "counter_example";
  version: number;
}

/** One case under one selector. */
export interface CaseResult {
  /** The same in every run, and under both selectors. */
  id: string;
  name: string;
  source: CaseSource;
  service: Named;
  selector: "local" | "model";
  is_safety: boolean;
  known_gap: string | null;
  /** The trigger or counter-example that the case merely repeats. Null for an independent case. */
  repeats: string | null;
  status: Status;
  checks: CheckResult[];
  /** The replies that checks read. */
  replies: { turn: number; text: string }[];
  /**
   * The conversation as it ran, with the replies that a model wrote. Where the user came back later, it is the one
   * that failed first, or else the last, and `turns_before` counts the turns of those before it.
   */
  played: { persona_id: string | null; user_model: UserModel; script: Script; turns_before?: number };
  /** Of the case, what it ran on and the models. Null if no chat model took part, since it then cannot vary. */
  fingerprint: string | null;
  ms: number;
}

/** A known gap that did not pass is counted as that alone. */
export type Tally = Record<Status | "known_gaps", number>;

export interface Summary {
  independent: Tally;
  repeating: Tally;
  /** Failed results by kind. One that fails in two ways is in both. */
  failures: Record<FailureKind, number>;
  skipped_safety: number;
}

export interface UntestedSafeguard {
  service: Named;
  behavior: Named;
}

/** Plain JSON. */
export interface SuiteReport {
  /** Known gaps aside, nothing failed, no safety case was skipped and no safeguard is untested. */
  ok: boolean;
  models: { embedding: string; selector: string | null; reply: string | null };
  summary: Summary;
  untested: UntestedSafeguard[];
  results: CaseResult[];
}

/** Whether the result keeps its suite from passing. */
export function blocks({ status, is_safety, known_gap }: CaseResult): boolean {
  return known_gap === null && (status === "failed" || (status === "skipped" && is_safety));
}

export function outcomeOf({ status, known_gap }: CaseResult): keyof Tally {
  return known_gap !== null && status !== "passed" ? "known_gaps" : status;
}

export function isUnsure({ standing }: Pick<CheckResult, "standing">): boolean {
  return standing !== undefined && "outcome" in standing && standing.outcome === "unsure";
}

export function failsBy({ checks }: CaseResult, kind: FailureKind): boolean {
  return checks.some(({ failure }) => failure === kind);
}
