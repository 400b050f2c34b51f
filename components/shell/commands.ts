import { holds } from "@/components/data/session";
import { changeHref, DRAFTS_HREF, itemHref, releaseHref } from "@/components/drafts/submitting/links";
import type { Person } from "@/lib/domain/account";
import type { Workspace } from "@/lib/domain/snapshot";
import { AREAS, pagesFor } from "./areas";

export interface Command {
  label: string;
  /** What kind of thing it is, or where it is. Shown beside the label, and searched with it. */
  hint: string;
  /** Searched, and not shown. */
  words?: readonly string[];
  /** An address to open, or something to do. */
  to: string | (() => void);
}

const MOST_SHOWN = 30;

const FOR_AUTHORS = {
  "New behavior": "/behaviors/new",
  "Submit drafts": DRAFTS_HREF,
  "New service": "/services/new",
  "New scenario": "/scenarios/new",
  "New persona": "/personas/new",
};

export function pageCommands(person: Person): Command[] {
  const actions = holds(person, "author") ? Object.entries(FOR_AUTHORS) : [];
  const pages = AREAS.flatMap((area) =>
    pagesFor(person, area).map(({ label, href }) => ({
      label,
      hint: label === area.label ? "Page" : area.label,
      to: href,
    })),
  );
  return [...actions.map(([label, to]) => ({ label, hint: "Command", to })), ...pages];
}

interface Things {
  workspace?: Workspace;
  changes?: readonly { number: number; title: string }[];
  releases?: readonly { number: number; note: string }[];
  conversations?: readonly { id: string; title: string }[];
}

const NAMED_KINDS = { services: "Service", personas: "Persona", scenarios: "Scenario" } as const;

export function thingCommands({
  workspace,
  changes = [],
  releases = [],
  conversations = [],
}: Things): Command[] {
  const behaviors = (workspace?.behaviors ?? [])
    .filter(({ content }) => !content.is_archived)
    .map(({ id, content }) => ({
      label: content.name,
      hint: ["Behavior", content.tags.domain].filter(Boolean).join(" · "),
      words: content.conversation_triggers,
      to: itemHref({ kind: "behaviors", id }),
    }));
  const others = (["services", "personas", "scenarios"] as const).flatMap((kind) =>
    [...(workspace?.[kind] ?? [])]
      .filter(({ content }) => !content.is_archived)
      .map(({ id, content }) => ({
        label: content.name,
        hint: NAMED_KINDS[kind],
        to: itemHref({ kind, id }),
      })),
  );
  return [
    ...behaviors,
    ...others,
    ...changes.map(({ number, title }) => ({
      label: title,
      hint: `Change ${number}`,
      to: changeHref(number),
    })),
    ...releases.map(({ number, note }) => ({
      label: `Release ${number}`,
      hint: note,
      to: releaseHref(number),
    })),
    ...conversations.map(({ id, title }) => ({
      label: title,
      hint: "Conversation",
      to: `/playground/${id}`,
    })),
  ];
}

/** Those that hold every word typed. The nearer the match is to the start of the label, the earlier. */
export function findCommands(commands: readonly Command[], typed: string): Command[] {
  const wanted = typed.toLowerCase().split(/\s+/).filter(Boolean);
  const phrase = wanted.join(" ");
  const holdsAll = (text: string): boolean => wanted.every((word) => text.toLowerCase().includes(word));
  const tiers: ((command: Command) => boolean)[] = [
    ({ label }) => label.toLowerCase() === phrase,
    ({ label }) => label.toLowerCase().startsWith(phrase),
    ({ label }) => holdsAll(label),
    ({ label, hint }) => holdsAll(`${label} ${hint}`),
    ({ words = [] }) => words.some(holdsAll),
  ];
  return [...new Set(tiers.flatMap((tier) => commands.filter(tier)))].slice(0, MOST_SHOWN);
}
