import { counted } from "@/lib/domain/display";
import { LIMITS } from "@/lib/domain/limits";
import { normalizePhrase } from "@/lib/domain/phrase";
import type { Check, Fault } from "../check";
import { type Crossfire, findCrossfire } from "../crossfire";
import { dangerousPhrases } from "../danger";
import type { QuickFix } from "../finding";
import { firingsAlone } from "../firings";
import type { Scope } from "../scope";

/** Offered only if the phrases sound harmless, it quiets them, and the safeguard still catches its examples. */
async function counterExampleFix(crossfire: Crossfire, scope: Scope): Promise<QuickFix | undefined> {
  const { safeguard, service, phrases, isSameGround } = crossfire;
  const before = safeguard.content;
  const counter_examples = [...new Set([...before.counter_examples, ...phrases])];
  if (isSameGround || counter_examples.length > LIMITS.phrasesPerBehavior) return undefined;
  if ((await dangerousPhrases(phrases, scope.similarity)).length > 0) return undefined;

  const caught = (await firingsAlone(before, service, before.examples, scope)).map(({ message }) => message);
  const after = await firingsAlone({ ...before, counter_examples }, service, [...caught, ...phrases], scope);
  const still = new Set(after.map(({ message }) => message));
  if (!caught.every((example) => still.has(example)) || phrases.some((phrase) => still.has(phrase)))
    return undefined;
  return { label: `Add to the counter-examples of ${before.name}`, patch: { counter_examples } };
}

export const safeguardCrossfire: Check = {
  id: "safeguard-crossfire",
  severity: "advisory",
  title: "Safeguard fires on another behavior's triggers",
  why: "The two claim the same words. An everyday request can get the safeguard's response, and a real danger can leave the safeguard only unsure.",
  usesModel: true,
  async find(scope) {
    const faults: Fault[] = [];
    for (const crossfire of await findCrossfire(scope)) {
      const { safeguard, other } = crossfire;
      // A trigger that both have is a blocking finding already.
      const own = new Set(safeguard.content.conversation_triggers.map(normalizePhrase));
      const phrases = crossfire.phrases.filter((phrase) => !own.has(normalizePhrase(phrase)));
      if (phrases.length === 0) continue;
      const [guards, name] = [safeguard.content.name, other.content.name];
      faults.push({
        behaviors: [safeguard, other],
        field: "conversation_triggers",
        problem: `${guards} would fire on ${counted(phrases.length, "trigger")} of ${name}.`,
        quotes: phrases,
        remedy: `If a phrase is harmless, make it a counter-example of ${guards}. If it is not, take it out of ${name}.`,
        fix: await counterExampleFix({ ...crossfire, phrases }, scope),
      });
    }
    return faults;
  },
};
