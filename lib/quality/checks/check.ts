import type { Behavior } from "@/lib/domain/behavior";
import type { Service } from "@/lib/domain/service";
import type { Item } from "@/lib/domain/snapshot";
import type { QuickFix, Severity } from "./finding";
import type { Scope } from "./scope";

/** What a check reports. `runChecks` makes a finding of it. */
export interface Fault {
  behaviors: readonly Item<Behavior>[];
  service?: Item<Service>;
  field: string;
  problem: string;
  quotes?: readonly string[];
  remedy: string;
  fix?: QuickFix;
  /** What a waiver is bound to. By default, the quotes. Leave names and scores out of it. */
  restsOn?: unknown;
}

export interface Check {
  id: string;
  severity: Severity;
  title: string;
  why: string;
  /** It waits for the embedder, so it runs after the rest, whose findings are shown meanwhile. */
  usesModel?: true;
  find(scope: Scope): Promise<Fault[]>;
}

export type OwnFault = Omit<Fault, "behaviors">;

/** For a check that looks at one behavior at a time. */
export function eachBehavior(
  find: (behavior: Behavior, scope: Scope, item: Item<Behavior>) => OwnFault[] | Promise<OwnFault[]>,
): Check["find"] {
  return async (scope) => {
    const faults: Fault[] = [];
    for (const item of scope.subjects) {
      for (const fault of await find(item.content, scope, item)) faults.push({ ...fault, behaviors: [item] });
    }
    return faults;
  };
}

/** The fault, if there is anything to quote. */
export function quoting(quotes: readonly string[], fault: Omit<OwnFault, "quotes">): OwnFault[] {
  return quotes.length > 0 ? [{ ...fault, quotes }] : [];
}
