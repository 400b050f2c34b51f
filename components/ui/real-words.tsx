import { type ReactElement, type ReactNode, useState } from "react";
import type { Message } from "@/lib/domain/conversation";
import { counted } from "@/lib/domain/display";
import { Button } from "./button";
import { Checkbox } from "./checkbox";
import { Dialog } from "./dialog";

export interface Line {
  /** Who said it, or the name of the field. */
  label?: string;
  text: string;
}

/** All that would be copied from live or batch turns. */
export interface Words {
  messages: readonly Line[];
  fields?: readonly Line[];
}

export type Ticks = Record<keyof Words, boolean>;
export const NO_TICKS: Ticks = { messages: false, fields: false };

const FOR_GOOD = "Once saved, everyone can read this for good, in exports too.";
const DESTINATIONS = {
  behavior: { name: "the behavior", fate: FOR_GOOD },
  scenario: { name: "the scenario", fate: FOR_GOOD },
  tests: { name: "the tests", fate: "Everyone but viewers can read and export this." },
};

export function messageLines(messages: readonly Message[]): Line[] {
  return messages.map(({ role, text }) => ({ label: role === "user" ? "User" : "Agent", text }));
}

/** Each value of each field once. */
export function fieldLines(records: readonly object[]): Line[] {
  const lines = records
    .flatMap((record) => Object.entries<unknown>({ ...record }))
    .filter(([, value]) => value !== undefined)
    .map(([label, value]) => ({ label, text: typeof value === "string" ? value : JSON.stringify(value) }));
  return [...new Map(lines.map((line) => [JSON.stringify(line), line])).values()];
}

interface TickProps {
  name: string;
  hint: string;
  lines: readonly Line[];
  checked: boolean;
  onChange: (checked: boolean) => void;
  children: ReactNode;
}

function Tick({ name, hint, lines, children, ...box }: TickProps): ReactElement {
  return (
    <div className="flex flex-col gap-1.5">
      <Checkbox {...box}>
        <span className="font-medium">{children}</span>
        <span className="block text-muted text-xs">{hint}</span>
      </Checkbox>
      <ul
        aria-label={name}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a long list has to scroll by keyboard.
        tabIndex={0}
        className="ml-5.5 grid max-h-56 grid-cols-[fit-content(10rem)_1fr] divide-y overflow-y-auto rounded-md border bg-surface text-xs"
      >
        {lines.map(({ label, text }, place) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: lines can repeat, and hold no state.
          <li key={place} className="wrap-anywhere col-span-2 grid grid-cols-subgrid px-2 py-1">
            {label && <span className="pr-3 text-muted">{label}</span>}
            <span className="col-start-2 whitespace-pre-wrap">{text}</span>
          </li>
        ))}
      </ul>
    </div>
  );
}

interface RealWordsProps extends Words {
  into: keyof typeof DESTINATIONS;
  ticks: Ticks;
  onChange: (ticks: Ticks) => void;
}

/** The way into the workspace for real users' words: shown in full, and copied only under a tick. */
export function RealWords({ messages, fields = [], into, ticks, onChange }: RealWordsProps): ReactElement {
  const { name, fate } = DESTINATIONS[into];
  return (
    <div className="flex flex-col gap-3 rounded-lg bg-warning-soft px-3 py-2.5">
      <Tick
        name="Real messages"
        hint={fate}
        lines={messages}
        checked={ticks.messages}
        onChange={(on) => onChange({ ...ticks, messages: on })}
      >
        Copy {counted(messages.length, "real message")} into {name}
      </Tick>
      {fields.length > 0 && (
        <Tick
          name="Known of the user"
          hint="Optional. Needed only where a behavior depends on it."
          lines={fields}
          checked={ticks.fields}
          onChange={(on) => onChange({ ...ticks, fields: on })}
        >
          Also copy what is known of the user
        </Tick>
      )}
    </div>
  );
}

interface RealWordsDialogProps extends Omit<RealWordsProps, "ticks" | "onChange"> {
  title: string;
  description: string;
  /** The label of the button that copies. */
  action: string;
  busy?: boolean;
  /** A button for going on without the words. */
  otherwise?: ReactNode;
  onCopy: (ticks: Ticks) => void;
  onClose: () => void;
}

/** For an action that has no form of its own. */
export function RealWordsDialog(props: RealWordsDialogProps): ReactElement {
  const { title, description, action, busy, otherwise, onCopy, onClose, ...words } = props;
  const [ticks, setTicks] = useState(NO_TICKS);
  const footer = (
    <>
      {otherwise ?? <Button onClick={onClose}>Cancel</Button>}
      <Button variant="primary" busy={busy} disabled={!ticks.messages} onClick={() => onCopy(ticks)}>
        {action}
      </Button>
    </>
  );
  return (
    <Dialog {...{ title, description, footer, onClose }}>
      <div className="[&_ul]:max-h-[50vh]">
        <RealWords {...words} ticks={ticks} onChange={setTicks} />
      </div>
    </Dialog>
  );
}
