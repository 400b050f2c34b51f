import { isSafeguard } from "@/lib/domain/behavior";
import { type Check, eachBehavior, quoting } from "../check";
import { findCrossfire } from "../crossfire";
import { dangerousPhrases } from "../danger";

export const resemblesSafeguard: Check = {
  id: "resembles-safeguard",
  severity: "advisory",
  title: "Resembles a safeguard",
  why: "Only a safeguard is reviewed, ranked first and kept from being crowded out. This one is treated like any other topic.",
  usesModel: true,
  async find(scope) {
    const lookalikes = (await findCrossfire(scope)).filter(({ isSameGround }) => isSameGround);
    return eachBehavior(async (behavior, { similarity }, item) => {
      if (isSafeguard(behavior)) return [];
      const phrases = [
        ...behavior.conversation_triggers,
        ...behavior.keywords.flatMap(({ words }) => words),
        ...behavior.targeted_triggers.flatMap((trigger) => trigger.phrases),
      ];
      const twin = lookalikes.find(({ other }) => other === item);
      const quotes = new Set([...(await dangerousPhrases(phrases, similarity)), ...(twin?.phrases ?? [])]);
      const likeness = twin ? `cover the same ground as ${twin.safeguard.content.name}` : "speak of danger";
      return quoting([...quotes], {
        field: "tags",
        problem: `Its triggers ${likeness}, but its category does not make it a safeguard.`,
        remedy:
          "Set its category to safety, tick “Also serves safety”, or leave these phrases to a safeguard.",
      });
    })(scope);
  },
};
