import { CircleCheck, Send } from "lucide-react";
import { type ReactElement, useState } from "react";
import { usePermission } from "@/components/data/session";
import { NameCell } from "@/components/drafts/items/name-cell";
import { itemHref } from "@/components/drafts/submitting/links";
import { SubmitDialog } from "@/components/drafts/submitting/submit-dialog";
import { KIND_NAMES } from "@/components/drafts/submitting/wording";
import { Button, ButtonLink } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/checkbox";
import { EmptyState } from "@/components/ui/empty-state";
import { Paged } from "@/components/ui/fold";
import { Cell, HeadCell, Table } from "@/components/ui/table";
import { keyOf } from "@/lib/domain/change";
import { counted } from "@/lib/domain/display";
import type { ItemState } from "@/lib/shipping/review/item-states";

/** Those that differ from what is live and wait in no change. */
export function looseDrafts(items: readonly ItemState[]): ItemState[] {
  return items.filter(({ state, change }) => state !== "live" && change === null);
}

function describeVersions({ kind, state, live_version, latest_version }: ItemState): string {
  if (kind === "models") return "The settings name other models";
  if (state === "withdrawn") return `v${latest_version} was withdrawn. Edit it first`;
  return `${live_version === null ? "Not live" : `Live v${live_version}`} · Draft v${latest_version}`;
}

export function DraftsTab({ drafts }: { drafts: readonly ItemState[] }): ReactElement {
  const canAuthor = usePermission("author");
  const [ticked, setTicked] = useState<ReadonlySet<string>>(new Set());
  const [submitting, setSubmitting] = useState<ItemState[]>();
  const free = drafts.filter(({ state }) => state === "draft");
  const chosen = free.filter((draft) => ticked.has(keyOf(draft)));
  const dialog = submitting && <SubmitDialog drafts={submitting} onClose={() => setSubmitting(undefined)} />;

  function tick(key: string, on: boolean): void {
    setTicked(new Set(on ? [...ticked, key] : [...ticked].filter((other) => other !== key)));
  }

  const row = (draft: ItemState): ReactElement => (
    <tr key={keyOf(draft)} className="hover:bg-canvas">
      <Cell>
        <Checkbox
          checked={chosen.includes(draft)}
          disabled={!canAuthor || draft.state !== "draft"}
          onChange={(on) => tick(keyOf(draft), on)}
        >
          <span className="sr-only">Choose {draft.name}</span>
        </Checkbox>
      </Cell>
      <NameCell href={itemHref(draft)} name={draft.name}>
        {KIND_NAMES[draft.kind]}
      </NameCell>
      <Cell className="text-muted text-xs">{describeVersions(draft)}</Cell>
      <Cell className="text-muted text-xs max-lg:hidden">{draft.author}</Cell>
    </tr>
  );
  const list = (
    <>
      <div className="flex shrink-0 items-center justify-between gap-3 border-b px-5 py-2">
        <p className="text-muted">These differ from what is live. Choose those that belong together.</p>
        {canAuthor && (
          <Button
            variant="primary"
            icon={Send}
            disabled={chosen.length === 0}
            onClick={() => setSubmitting(chosen)}
          >
            Submit {chosen.length > 0 ? counted(chosen.length, "draft") : "drafts"}…
          </Button>
        )}
      </div>
      <Paged entries={drafts} size={100}>
        {(shown) => (
          <Table aria-label="Drafts">
            <thead>
              <tr>
                <HeadCell className="w-14">
                  <Checkbox
                    checked={chosen.length > 0 && chosen.length === free.length}
                    disabled={!canAuthor}
                    onChange={(on) => setTicked(new Set(on ? free.map(keyOf) : []))}
                  >
                    <span className="sr-only">Choose all</span>
                  </Checkbox>
                </HeadCell>
                <HeadCell>Name</HeadCell>
                <HeadCell className="w-32 md:w-56">State</HeadCell>
                <HeadCell className="w-56 max-lg:hidden">Last saved by</HeadCell>
              </tr>
            </thead>
            <tbody>{shown.map(row)}</tbody>
          </Table>
        )}
      </Paged>
    </>
  );
  const empty = (
    <EmptyState
      icon={CircleCheck}
      title="No draft is waiting"
      description="Whatever you save shows up here until it is submitted."
    >
      <ButtonLink href="/behaviors">Go to the library</ButtonLink>
    </EmptyState>
  );
  return (
    <>
      {drafts.length > 0 ? list : empty}
      {dialog}
    </>
  );
}
