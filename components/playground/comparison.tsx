"use client";

import { Columns2, Diff } from "lucide-react";
import { useSearchParams } from "next/navigation";
import type { ReactElement, ReactNode } from "react";
import { useWorkspace } from "@/components/data/workspace";
import { Badge } from "@/components/ui/badge";
import { ButtonLink } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/checkbox";
import { cn } from "@/components/ui/cn";
import { Dialog } from "@/components/ui/dialog";
import { EmptyState } from "@/components/ui/empty-state";
import { Paged } from "@/components/ui/fold";
import { PageHeader } from "@/components/ui/page";
import { QueryState } from "@/components/ui/query-state";
import { useQueryValue } from "@/components/ui/use-query-value";
import type { Conversation, Turn } from "@/db/conversation-store";
import { counted } from "@/lib/domain/display";
import type { Workspace } from "@/lib/domain/snapshot";
import { type Difference, differences, editsBetween, selectorsBetween } from "@/lib/playground/differences";
import { ComparedWordings } from "./compared-wordings";
import { describeSide, SideHeading, SideTurn } from "./comparison-side";
import { useConversation } from "./conversation-data";
import { showParameter } from "./location";
import { TurnTrace } from "./turn-trace";

const TURNS_SHOWN = 50;
const SIDES = ["left", "right"] as const;
type Sides = Record<(typeof SIDES)[number], Conversation>;

const DIFFERENCE_NAMES: Record<Difference, string> = {
  message: "Message",
  behaviors: "Behaviors",
  version: "Version",
  state: "State",
  prompt: "Prompt",
  reply: "Fixed reply",
};

/** The trace that the address names, as in `trace=left-2`. */
function TraceSheet({ sides, workspace }: { sides: Sides; workspace: Workspace }): ReactNode {
  const [name, number] = useSearchParams().get("trace")?.split("-") ?? [];
  const side = SIDES.find((known) => known === name);
  const turn = side && sides[side].turns[Number(number) - 1];
  if (!side || !turn) return null;
  return (
    <Dialog
      shape="sheet"
      title={describeSide(sides[side], workspace)}
      description={<span className="line-clamp-2 wrap-anywhere">“{turn.text}”</span>}
      onClose={() => showParameter("trace", null)}
    >
      <div className="-mx-5 border-t">
        <TurnTrace id={turn.conversation_id} number={turn.number} live={undefined} />
      </div>
    </Dialog>
  );
}

interface Pair {
  number: number;
  left: Turn | undefined;
  right: Turn | undefined;
  found: Difference[];
}

function isSamePersona({ left, right }: Sides): boolean {
  return left.persona_id === right.persona_id;
}

function describeAlike(sides: Sides, compared: number): string {
  if (compared === 0) return "No turn has been played on both sides yet.";
  return isSamePersona(sides)
    ? "No turn differs."
    : "No turn differs. The prompts of two personas are not compared.";
}

function pairsOf(sides: Sides): Pair[] {
  const samePersona = isSamePersona(sides);
  return Array.from({ length: Math.max(sides.left.turns.length, sides.right.turns.length) }, (_, index) => {
    const [left, right] = [sides.left.turns[index], sides.right.turns[index]];
    return {
      number: index + 1,
      left,
      right,
      found: left && right ? differences(left, right, { samePersona }) : [],
    };
  });
}

function PairRow({ pair, sides }: { pair: Pair; sides: Sides }): ReactElement {
  const { number, left, right, found } = pair;
  const differs = found.length > 0;
  const edits = differs && left && right ? editsBetween(left, right) : [];
  const selectors = differs && left && right ? selectorsBetween(left, right) : undefined;
  return (
    <tr aria-label={`Turn ${number}`}>
      <th
        scope="row"
        className={cn(
          "border-l-2 font-medium text-xs",
          differs ? "border-l-warning" : "border-l-transparent text-faint",
        )}
      >
        <p className="mb-1">Turn {number}</p>
        {differs && (
          <Badge tone="warning" icon={Diff}>
            Differs
          </Badge>
        )}
        <div className="wrap-anywhere mt-1 flex flex-col gap-1 font-normal text-muted">
          <p>{found.map((kind) => DIFFERENCE_NAMES[kind]).join(", ")}</p>
          {selectors && (
            <p>Selected by {selectors.map((name) => name ?? "the local selector").join(" against ")}</p>
          )}
          {edits.map((edit) => (
            <p key={edit.name}>
              {edit.name}: v{edit.left} against v{edit.right}
            </p>
          ))}
        </div>
      </th>
      {SIDES.map((side) => (
        <td key={side} className="border-l">
          <SideTurn
            turn={pair[side]}
            previous={sides[side].turns[number - 2]}
            onExplain={() => showParameter("trace", `${side}-${number}`)}
          />
        </td>
      ))}
    </tr>
  );
}

function Panes({ sides, workspace }: { sides: Sides; workspace: Workspace }): ReactElement {
  const [only] = useQueryValue("only");
  const pairs = pairsOf(sides);
  const compared = pairs.filter(({ left, right }) => left && right).length;
  const differing = pairs.filter(({ found }) => found.length > 0);
  return (
    <div className="relative min-h-0 flex-1 overflow-y-auto">
      <ComparedWordings {...sides} />
      <Paged entries={only ? differing : pairs} size={TURNS_SHOWN} className="m-3 self-start">
        {(shown) => (
          <table
            aria-label="Comparison"
            className="w-full table-fixed border-separate border-spacing-0 text-left [&_tr>*]:border-b [&_tr>*]:p-3 [&_tr>*]:align-top"
          >
            <thead className="sticky top-0 z-10 bg-surface">
              <tr>
                <td className="w-40 text-muted text-xs">
                  <p role="status" aria-label="Differences">
                    <span className="block font-semibold text-ink text-sm">{differing.length} different</span>{" "}
                    of {counted(compared, "turn")}
                  </p>
                </td>
                {SIDES.map((side) => (
                  <th key={side} scope="col" className="border-l font-normal">
                    <SideHeading key={sides[side].id} conversation={sides[side]} workspace={workspace} />
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {shown.map((pair) => (
                <PairRow key={pair.number} pair={pair} sides={sides} />
              ))}
            </tbody>
          </table>
        )}
      </Paged>
      {only && differing.length === 0 && (
        <p className="p-10 text-center text-muted">{describeAlike(sides, compared)}</p>
      )}
      <TraceSheet sides={sides} workspace={workspace} />
    </div>
  );
}

function LoadedPanes({ leftId, rightId }: { leftId: string; rightId: string }): ReactElement {
  const workspaceQuery = useWorkspace();
  const leftQuery = useConversation(leftId, true);
  const rightQuery = useConversation(rightId, true);
  const [workspace, left, right] = [workspaceQuery.data, leftQuery.data, rightQuery.data];
  if (workspace && left && right) return <Panes sides={{ left, right }} workspace={workspace} />;
  if (!workspace) return <QueryState query={workspaceQuery}>{() => null}</QueryState>;
  return <QueryState query={left ? rightQuery : leftQuery}>{() => null}</QueryState>;
}

/** Any two saved conversations, turn by turn. */
export function Comparison(): ReactElement {
  const query = useSearchParams();
  const [only, setOnly] = useQueryValue("only");
  const [leftId, rightId] = SIDES.map((side) => query.get(side));
  return (
    <>
      <PageHeader title="Comparison" parent={{ label: "Playground", href: "/playground" }}>
        {leftId && rightId && (
          <Checkbox checked={only !== null} onChange={(checked) => setOnly(checked ? "different" : null)}>
            Only turns that differ
          </Checkbox>
        )}
      </PageHeader>
      {leftId && rightId ? (
        <LoadedPanes leftId={leftId} rightId={rightId} />
      ) : (
        <EmptyState
          icon={Columns2}
          title="Nothing to compare yet"
          description="Have a conversation, then choose Compare."
        >
          <ButtonLink variant="primary" href="/playground">
            Go to the playground
          </ButtonLink>
        </EmptyState>
      )}
    </>
  );
}
