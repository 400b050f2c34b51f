import { Plus } from "lucide-react";
import { type ReactElement, type ReactNode, useRef } from "react";
import { Button } from "./button";
import { cn } from "./cn";

interface EntryActionsProps {
  /** Such as "Exit 1". */
  name: string;
  className?: string;
  onMove?: (step: -1 | 1) => void;
  onRemove: () => void;
}

/** A move button carries its `data-step`, so that a list can keep the focus on it. */
export function EntryActions({ name, className, onMove, onRemove }: EntryActionsProps): ReactElement {
  const look = { variant: "ghost", size: "sm", className: "h-6 px-1.5 font-normal" } as const;
  return (
    <div className={cn("flex", className)}>
      {onMove &&
        ([-1, 1] as const).map((step) => (
          <Button key={step} {...look} data-step={step} onClick={() => onMove(step)}>
            {step < 0 ? "Move up" : "Move down"}
          </Button>
        ))}
      <Button {...look} aria-label={`Remove ${name.toLowerCase()}`} onClick={onRemove}>
        Remove
      </Button>
    </div>
  );
}

interface EntryListProps<Entry> {
  /** Such as "Exit". Entries are named "Exit 1", "Exit 2". */
  noun: string;
  addLabel: string;
  entries: readonly Entry[];
  blank: Entry;
  /** Offers to move entries, for a list whose order has a meaning. */
  ordered?: boolean;
  errorAt: (position: number) => string | undefined;
  onChange: (entries: Entry[]) => void;
  children: (entry: Entry, edit: (change: Partial<Entry>) => void, position: number) => ReactNode;
}

/** A list of small forms. Focus follows an entry that is added or moved. */
export function EntryList<Entry>(props: EntryListProps<Entry>): ReactElement {
  const { noun, addLabel, entries, blank, ordered, errorAt, onChange, children } = props;
  const list = useRef<HTMLDivElement>(null);
  const addButton = useRef<HTMLButtonElement>(null);

  function focus(position: number, selector: string): void {
    list.current?.children[position]?.querySelector<HTMLElement>(selector)?.focus();
  }

  function add(): void {
    onChange([...entries, blank]);
    requestAnimationFrame(() => focus(entries.length, "input, select, textarea"));
  }

  function move(entry: Entry, position: number, step: -1 | 1): void {
    if (!entries[position + step]) return;
    onChange(entries.toSpliced(position, 1).toSpliced(position + step, 0, entry));
    focus(position + step, `[data-step="${step}"]`);
  }

  function remove(position: number): void {
    onChange(entries.toSpliced(position, 1));
    if (position === entries.length - 1) addButton.current?.focus();
  }

  return (
    <div ref={list} className="flex flex-col gap-2">
      {entries.map((entry, position) => {
        const name = `${noun} ${position + 1}`;
        const error = errorAt(position);
        const edit = (change: Partial<Entry>): void =>
          onChange(entries.with(position, { ...entry, ...change }));
        return (
          <fieldset
            // biome-ignore lint/suspicious/noArrayIndexKey: entries have no id, and their text changes as it is typed
            key={position}
            aria-label={name}
            className={cn("flex min-w-0 gap-1 rounded-lg bg-canvas p-2.5", ordered && "flex-col")}
          >
            <div className="flex min-w-0 flex-1 flex-col gap-2">
              {children(entry, edit, position)}
              {error && <p className="text-danger text-xs">{error}</p>}
            </div>
            <EntryActions
              name={name}
              className={cn("-mr-1.5", ordered ? "-my-1 self-end" : "mt-0.5")}
              onMove={ordered ? (step) => move(entry, position, step) : undefined}
              onRemove={() => remove(position)}
            />
          </fieldset>
        );
      })}
      <Button ref={addButton} size="sm" icon={Plus} className="self-start" onClick={add}>
        {addLabel}
      </Button>
    </div>
  );
}
