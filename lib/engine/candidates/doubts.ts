import ordinary from "../ordinary-messages.json";
import type { Contest, Similarity } from "../ports";
import type { Member } from "../roster";

/** A piece that a safeguard's triggers cover well enough to fire it. */
export interface Alarm {
  text: string;
  member: Member;
}

/** How an alarm fares against the safeguard's counter-examples and the shipped ordinary messages. */
export interface Doubt {
  /** The part of the piece that the triggers account for better than those do. */
  share: number;
  /** The nearest of them. */
  text: string;
  source: "counter_example" | "ordinary_message";
  similarity: number;
}

/** Its groups are the triggers, the counter-examples and the harmless messages, in that order. */
export function contestOf({ text, member }: Alarm, harmless: readonly string[], scale: number): Contest {
  const groups = [member.content.conversation_triggers, member.content.counter_examples, harmless];
  return { text, phrasesPerGroup: 16, spellingWeight: 0, scale, groups };
}

/**
 * Many varied triggers cover a little of any first-person sentence, so coverage alone raises false alarms.
 * No other behavior takes part, and so none can silence a safeguard.
 */
export async function weighAlarms(
  alarms: readonly Alarm[],
  scale: number,
  similarity: Similarity,
): Promise<Doubt[]> {
  if (alarms.length === 0) return [];
  const results = await similarity.contests(
    alarms.map((alarm) => contestOf(alarm, ordinary.messages, scale)),
  );
  return alarms.map(({ member }, position) => {
    const [triggers, counter, everyday] = results[position] ?? [];
    const share = triggers?.share ?? 1;
    const counterText = counter && member.content.counter_examples[counter.nearest];
    return counter && counterText && counter.similarity >= (everyday?.similarity ?? 0)
      ? { share, source: "counter_example", text: counterText, similarity: counter.similarity }
      : {
          share,
          source: "ordinary_message",
          text: ordinary.messages[everyday?.nearest ?? 0] ?? "",
          similarity: everyday?.similarity ?? 0,
        };
  });
}
