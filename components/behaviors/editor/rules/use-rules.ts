import { useRef, useState } from "react";
import { isSame, valueAt, withValueAt } from "@/components/drafts/field-changes";
import type { Draft } from "@/components/drafts/use-draft";
import { offerUndo } from "@/components/ui/offer-undo";
import type { Behavior } from "@/lib/domain/behavior";
import { blankBehavior } from "@/lib/domain/edits";
import { RULE_KINDS, type RuleKind } from "./rule-kinds";

const BLANK = blankBehavior([]);

export interface Rules {
  shown: RuleKind[];
  add(kind: RuleKind): void;
  /** It holds just the blank entry that it was added with, so it is too early to find fault. */
  isUntouched(kind: RuleKind): boolean;
  /** Empties the section's fields and hides it. */
  remove(kind: RuleKind): void;
}

function holdsValues({ fields }: RuleKind, behavior: Behavior): boolean {
  return fields.some(
    (field) => !isSame(valueAt(behavior, field.split(".")), valueAt(BLANK, field.split("."))),
  );
}

function withFieldsOf({ fields }: RuleKind, source: Behavior, behavior: Behavior): Behavior {
  const paths = fields.map((field) => field.split("."));
  return paths.reduce((edited, path) => withValueAt(edited, path, valueAt(source, path)), behavior);
}

/** Which optional sections are on show. One that held values stays while they are deleted and retyped. */
export function useRules({ content, saved, update }: Draft<Behavior>): Rules {
  const [opened, setOpened] = useState<readonly RuleKind[]>([]);
  const filled = RULE_KINDS.filter((kind) => !opened.includes(kind) && holdsValues(kind, content));
  if (filled.length > 0) setOpened([...opened, ...filled]);
  const latest = useRef(content);
  latest.current = content;

  return {
    shown: RULE_KINDS.filter((kind) => opened.includes(kind) || kind.isNeeded?.(content)),
    add(kind: RuleKind): void {
      setOpened([...opened, kind]);
      if (kind.start) update(kind.start(content));
    },
    isUntouched(kind: RuleKind): boolean {
      if (!kind.start || holdsValues(kind, saved.content)) return false;
      return isSame({ ...content, ...kind.start(content) }, content);
    },
    remove(kind: RuleKind): void {
      setOpened(opened.filter((other) => other !== kind));
      if (!holdsValues(kind, content)) return;
      update(withFieldsOf(kind, BLANK, content));
      const undo = (): void => update(withFieldsOf(kind, content, latest.current));
      offerUndo(`${kind.title} removed`, undo);
    },
  };
}
