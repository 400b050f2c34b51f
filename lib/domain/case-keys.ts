import { contentHash } from "./content-hash";
import type { Scenario } from "./scenario";

/** The same for two scenarios that say and expect the same, whatever they are called. */
export function caseHash({ service, persona, user_model, opening, turns }: Scenario): string {
  return contentHash({ service, persona, user_model, opening, turns });
}

/** A case is known by its id and by what it says, so that neither an edit nor a copy gives it a clean record. */
export function caseKeys(id: string, scenario: Scenario): string[] {
  return [`id ${id}`, `hash ${caseHash(scenario)}`];
}
