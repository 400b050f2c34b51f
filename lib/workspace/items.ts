import {
  behaviorStore,
  type Edit,
  personaStore,
  scenarioStore,
  serviceStore,
  type VersionStore,
} from "@/db/version-store";
import type { Behavior } from "@/lib/domain/behavior";
import type { Persona } from "@/lib/domain/persona";
import type { Scenario } from "@/lib/domain/scenario";
import type { Service } from "@/lib/domain/service";
import type { Version } from "@/lib/domain/snapshot";
import { withInheritance } from "./required-safeguards";
import type { Stores } from "./stores";

export interface ContentByKind {
  behaviors: Behavior;
  services: Service;
  personas: Persona;
  scenarios: Scenario;
}
export type ItemKind = keyof ContentByKind;
export type ItemContent = ContentByKind[ItemKind];

export const ITEM_KINDS = ["behaviors", "services", "personas", "scenarios"] as const satisfies ItemKind[];

const STORES: Record<ItemKind, VersionStore<ItemContent>> = {
  behaviors: behaviorStore,
  services: serviceStore,
  personas: personaStore,
  scenarios: scenarioStore,
};

export function itemHistory(studio: Stores, kind: ItemKind, id: string): Promise<Version<ItemContent>[]> {
  return STORES[kind].history(studio.database, id);
}

export async function saveItem(studio: Stores, kind: ItemKind, edit: Edit): Promise<Version<ItemContent>> {
  const isNewService = kind === "services" && edit.baseVersion === 0;
  const content = isNewService ? withInheritance(edit.content, await studio.live()) : edit.content;
  return STORES[kind].save(studio.database, { ...edit, content });
}
