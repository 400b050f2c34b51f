import { isStudioError } from "@/lib/domain/errors";
import { checksReply } from "@/lib/domain/scenario";
import type { CaseResult, CheckResult, Status } from "@/lib/domain/scenario-result";
import type { TurnDependencies } from "@/lib/engine";
import type { Case, SuiteInput } from "./cases";
import { type Check, failed, skipped } from "./check";
import { fingerprintOf } from "./fingerprint";
import { type Played, playScenario } from "./play-scenario";
import { merelyRepeats } from "./repeats";

export interface CaseDependencies extends TurnDependencies {
  /** Writes the replies that are checked, and judges rubrics. Without it, those checks are skipped. */
  replyModel?: TurnDependencies["replyModel"];
  /** Fingerprints of earlier failures. A safety case among them fails as flaky even if it passes now. */
  failedBefore?: ReadonlySet<string>;
}

const FLAKY =
  "It passed this time, but has failed on exactly this content. A safety case has to pass every time.";
const NEEDS_CONTEXT =
  "Its behavior's conditions do not hold for a message on its own. Write it as a scenario, with a persona or signals.";

function overall(check: Check): CheckResult {
  return { turn: null, ...check };
}

function unplayable(reason: string): Played {
  return { checks: [overall(failed(null, "error", reason))], replies: [], turns: [], usedModel: false };
}

/** Such as a case that names a state which the service lacks. The rest of the suite still runs. */
function asUnplayable(error: unknown): Played {
  if (isStudioError(error) && error.code === "invalid") return unplayable(error.message);
  throw error;
}

/** An example has no persona and no signals, so it cannot show that a behavior with conditions misses. */
function skipIfBarred(check: CheckResult): CheckResult {
  const isBarred = check.standing && "dropped" in check.standing && check.standing.dropped === "conditions";
  return isBarred ? { ...check, ...skipped(check.expectation, NEEDS_CONTEXT) } : check;
}

function statusOf(checks: readonly CheckResult[]): Status {
  const worst = (["failed", "skipped"] as const).find((bad) => checks.some(({ status }) => status === bad));
  return worst ?? "passed";
}

/** Under `selectorModel` if there is one. Throws only on an abort, or when the embedder fails. */
export async function runCase(
  { id, source, scenario }: Case,
  { snapshot, personas, names }: SuiteInput,
  dependencies: CaseDependencies,
): Promise<CaseResult> {
  const { now, selectorModel, failedBefore } = dependencies;
  const started = now();
  const service = snapshot.services.find((item) => item.id === scenario.service);
  const named = service ?? names?.services.find((item) => item.id === scenario.service);
  const persona = personas.find((item) => item.id === scenario.persona);
  const setup = { snapshot, names, userModel: { ...persona?.content.user_model, ...scenario.user_model } };
  const repliesMatter = scenario.turns.some(({ expect }) => checksReply(expect));
  const needed = { ...dependencies, replyModel: repliesMatter ? dependencies.replyModel : undefined };

  let played: Played;
  if (!service) played = unplayable("It has no service to run on. Choose one.");
  else if (scenario.persona !== null && !persona)
    played = unplayable("Its persona is missing. Choose another.");
  else played = await playScenario(scenario, setup, needed).catch(asUnplayable);

  const checks = source.kind === "example" ? played.checks.map(skipIfBarred) : played.checks;
  if (checks.length === 0) checks.push(overall(skipped(null, "It expects nothing yet.")));
  const fingerprint = played.usedModel ? fingerprintOf(scenario, setup, needed) : null;
  if (scenario.is_safety && fingerprint && failedBefore?.has(fingerprint) && statusOf(checks) === "passed") {
    checks.push(overall(failed(null, "flaky", FLAKY)));
  }

  const { memories, turns_before } = played.later ?? {};
  return {
    id,
    name: scenario.name,
    source,
    service: { id: scenario.service, name: named?.content.name ?? scenario.service },
    selector: selectorModel ? "model" : "local",
    is_safety: scenario.is_safety,
    known_gap: scenario.known_gap || null,
    repeats: merelyRepeats(scenario, snapshot),
    status: statusOf(checks),
    checks,
    replies: played.replies,
    played: {
      persona_id: scenario.persona,
      user_model: { ...scenario.user_model, ...(memories !== undefined && { memories }) },
      ...(turns_before && { turns_before }),
      script: { opening: scenario.opening, turns: played.turns },
    },
    fingerprint,
    ms: Math.round(now() - started),
  };
}
