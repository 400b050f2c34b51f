"use client";

import { ChevronDown, ChevronUp } from "lucide-react";
import {
  type ClipboardEvent,
  type KeyboardEvent,
  type ReactElement,
  type ReactNode,
  useEffect,
  useRef,
  useState,
} from "react";
import { Button } from "./button";
import { hasValue, pastedLines, withValues } from "./chip-values";
import { cn } from "./cn";
import type { ControlProps } from "./field";
import { useFold } from "./use-fold";
import { useOnLeave } from "./use-on-leave";

interface ChipListProps extends Partial<ControlProps> {
  /** The accessible name of the input and of the list. Wrap in a `Field` to show it. */
  label: string;
  values: readonly string[];
  onChange: (values: string[]) => void;
  placeholder?: string;
  /** It keeps low. A long list shows only its first chips until asked, or until it is invalid. */
  folds?: boolean;
  /** Gets the text in the input, which is not yet a chip. */
  onType?: (typed: string) => void;
  renderDetail?: (value: string, position: number) => ReactNode;
}

function isEnter({ key, nativeEvent }: KeyboardEvent): boolean {
  return key === "Enter" && !nativeEvent.isComposing;
}

/** Short phrases as chips. They take one Tab stop: the left and right arrows move among them. */
export function ChipList(props: ChipListProps): ReactElement {
  const { label, values, onChange, placeholder, folds = false, onType, renderDetail, ...control } = props;
  const [typed, setTyped] = useState("");
  const [editing, setEditing] = useState<number | null>(null);
  const [skipped, setSkipped] = useState(0);
  const box = useRef<HTMLDivElement>(null);
  const edited = useRef<HTMLInputElement>(null);
  const count = useRef(values.length);
  const { positions, toggle } = useFold(values.length, folds && !control["aria-invalid"]);
  const chips = positions.map((position) => ({ position, value: values[position] ?? "" }));

  const height = toggle?.isOpen ? "max-h-96" : folds ? "max-h-[16.5vh]" : "max-h-47";

  /** Stops count the chips on show. The one past the last is the input. */
  function focusAt(stop: number): void {
    box.current?.querySelectorAll<HTMLElement>("[data-stop]")[Math.max(0, stop)]?.focus();
  }

  function type(text: string): void {
    setTyped(text);
    onType?.(text);
  }

  function add(additions: string[]): void {
    const next = withValues(values, additions);
    setSkipped(additions.filter((line) => line.trim()).length - (next.length - values.length));
    type("");
    if (next.length > values.length) onChange(next);
  }

  function replace(position: number, text: string): void {
    const others = values.toSpliced(position, 1);
    setEditing(null);
    if (text === values[position]) return;
    onChange(text === "" || hasValue(others, text) ? others : values.with(position, text));
  }

  function paste(event: ClipboardEvent<HTMLInputElement>): void {
    const pasted = event.clipboardData.getData("text");
    if (!/[\r\n]/.test(pasted)) return;
    event.preventDefault();
    const { selectionStart, selectionEnd } = event.currentTarget;
    add([typed.slice(0, selectionStart ?? 0) + typed.slice(selectionEnd ?? 0), ...pastedLines(pasted)]);
  }

  function keyOnChip({ key, repeat }: KeyboardEvent, position: number): void {
    const stop = positions.indexOf(position);
    if (key === "ArrowLeft") focusAt(stop - 1);
    if (key === "ArrowRight") focusAt(stop + 1);
    if ((key === "Backspace" || key === "Delete") && !repeat) {
      replace(position, "");
      requestAnimationFrame(() => focusAt(stop));
    }
  }

  function keyInChip(event: KeyboardEvent<HTMLInputElement>, position: number, original: string): void {
    if (event.key === "Escape") event.currentTarget.value = original;
    else if (!isEnter(event)) return;
    event.preventDefault();
    event.currentTarget.blur();
    requestAnimationFrame(() => focusAt(positions.indexOf(position)));
  }

  useEffect(() => {
    const list = box.current?.querySelector("ul");
    if (values.length > count.current) list?.scrollTo({ top: list.scrollHeight });
    count.current = values.length;
  }, [values.length]);

  useOnLeave(() => {
    if (editing !== null && edited.current) replace(editing, edited.current.value.trim());
    else if (typed) add([typed]);
  });

  return (
    <div
      ref={box}
      className="rounded-md border border-line-strong bg-surface outline-accent -outline-offset-1 has-aria-invalid:border-danger has-[>div>input:focus]:outline-2"
    >
      {values.length > 0 && (
        <ul
          aria-label={`${label} list`}
          className={cn("flex flex-wrap gap-1 overflow-y-auto p-1.5 pb-0.5", height)}
        >
          {chips.map(({ value, position }) => (
            <li key={position} className="flex min-h-6 max-w-full items-center rounded bg-sunken px-2">
              {editing === position ? (
                <input
                  // biome-ignore lint/a11y/noAutofocus: it replaces the chip that the user just chose
                  autoFocus
                  ref={edited}
                  data-stop
                  aria-label={`Edit ${value}`}
                  defaultValue={value}
                  onBlur={({ target }) => replace(position, target.value.trim())}
                  onKeyDown={(event) => keyInChip(event, position, value)}
                  className="field-sizing-content min-w-16 rounded-sm"
                />
              ) : (
                <button
                  type="button"
                  data-stop
                  tabIndex={position === 0 ? 0 : -1}
                  title="Click to edit or remove"
                  onClick={() => setEditing(position)}
                  onKeyDown={(event) => keyOnChip(event, position)}
                  className="wrap-anywhere min-w-0 rounded-sm py-0.5 text-left"
                >
                  {value}
                </button>
              )}
              {renderDetail?.(value, position)}
              {editing === position && (
                <button
                  type="button"
                  tabIndex={-1}
                  aria-label={`Remove ${value}`}
                  // Leaving the input would close the chip before the click arrives.
                  onMouseDown={(event) => event.preventDefault()}
                  onClick={() => {
                    replace(position, "");
                    requestAnimationFrame(() => focusAt(positions.indexOf(position)));
                  }}
                  className="ml-2 h-6 shrink-0 font-medium text-danger text-xs hover:underline"
                >
                  Remove
                </button>
              )}
            </li>
          ))}
        </ul>
      )}
      <div className="flex items-center">
        <input
          {...control}
          data-stop
          aria-label={label}
          value={typed}
          placeholder={placeholder}
          onChange={({ target }) => {
            type(target.value);
            setSkipped(0);
          }}
          onPaste={paste}
          onBlur={() => typed && add([typed])}
          onKeyDown={(event) => {
            if (isEnter(event)) {
              event.preventDefault();
              add([typed]);
            }
            const goesBack = event.key === "Backspace" || event.key === "ArrowLeft";
            if (goesBack && typed === "" && !event.repeat) focusAt(positions.length - 1);
          }}
          className="h-8 w-full px-2.5 outline-none placeholder:text-faint"
        />
        {toggle && (
          <Button
            size="sm"
            variant="ghost"
            className="mr-0.5"
            icon={toggle.isOpen ? ChevronUp : ChevronDown}
            aria-expanded={toggle.isOpen}
            onClick={toggle.flip}
          >
            {toggle.isOpen ? "Show fewer" : `Show all ${values.length}`}
          </Button>
        )}
      </div>
      <p aria-live="polite" className={cn("px-2.5 text-faint text-xs", skipped > 0 && "pb-1.5")}>
        {skipped > 0 && `Skipped ${skipped} already in the list.`}
      </p>
    </div>
  );
}
