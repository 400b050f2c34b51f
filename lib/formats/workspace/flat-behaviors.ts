import type { Behavior } from "@/lib/domain/behavior";
import type { Item } from "@/lib/domain/snapshot";
import { type Document, invalidDocument } from "../syntax/document";
import { validate } from "../syntax/validate";
import { behaviorEntrySchema, toBehavior } from "./behavior-entry";
import { findDuplicates, toItem } from "./items";

const listSchema = behaviorEntrySchema.array().min(1, "holds no behaviors");

/** One behavior in Amigo's flat shape, or a list of them. */
export function readFlatBehaviors(document: Document): Item<Behavior>[] {
  const entries = Array.isArray(document.value)
    ? validate(listSchema, document)
    : [validate(behaviorEntrySchema, document)];
  const behaviors = entries.map((entry) => toItem(toBehavior(entry), entry.id));
  const duplicates = findDuplicates(behaviors, []);
  if (duplicates.length > 0) throw invalidDocument(document, duplicates);
  return behaviors;
}
