import { MessagesSquare } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { usePermission } from "@/components/data/session";
import { useOpenPlan } from "@/components/playground/use-open-plan";
import { FixDecision } from "@/components/quality/tests/fix-decision";
import { formatScore } from "@/components/trace/wording";
import { CATEGORY_NAMES, CONDUCT_CHOICES } from "@/components/trace/wording/conduct-choices";
import { Button, ButtonLink } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Facts } from "@/components/ui/facts";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { Cell, HeadCell, Table } from "@/components/ui/table";
import { When } from "@/components/ui/when";
import { type Enforcement, type StoredDecision, saidIn } from "@/lib/domain/decision";
import { counted } from "@/lib/domain/display";
import { scriptOf } from "@/lib/monitoring/insights/replay-plan";
import { decisionsHref } from "./insights-data";
import { OUTCOMES, reasonFor, trafficName } from "./wording";

function describeCorrections({
  wording_added,
  sentences_cut,
}: NonNullable<Enforcement["corrections"]>): string {
  if (wording_added + sentences_cut === 0) return "Kept to the wording";
  return `${counted(wording_added, "required line")} added, ${counted(sentences_cut, "sentence")} cut`;
}

function EnforcementFacts(enforcement: Enforcement): ReactElement {
  const { permission, sensitive_categories, tools_offered, tools_confirmed, corrections } = enforcement;
  const facts = {
    Permission: permission && CONDUCT_CHOICES.permission[permission],
    Sensitive: sensitive_categories.map((category) => CATEGORY_NAMES[category]).join(", "),
    "Tools offered": tools_offered
      .map((name) => (tools_confirmed.includes(name) ? `${name} (confirmed)` : name))
      .join(", "),
    Reply: corrections && describeCorrections(corrections),
  };
  return <Facts facts={facts} />;
}

/** Plays the conversation up to this turn under the release that ran. A run on drafts plays on today's drafts. */
export function OpenDecision({
  decision: { id, text, service_id, release },
}: {
  decision: StoredDecision;
}): ReactNode {
  const { busy, open } = useOpenPlan();
  if (!text) return null;
  const setup = { service_id, persona_id: null, pinned: null, origin: null, user_model: text.user_model };
  const runs_on = release === null ? "drafts" : (`release:${release}` as const);
  return (
    <Button
      icon={MessagesSquare}
      busy={busy}
      className="print:hidden"
      onClick={() => open({ ...setup, runs_on, decision_id: id, script: scriptOf(text) })}
    >
      Open in playground
    </Button>
  );
}

function Scores({ decision: { behaviors, traffic } }: { decision: StoredDecision }): ReactElement {
  const mayWithdraw = usePermission("review") && traffic === "live";
  return (
    <Table aria-label="Scores">
      <thead>
        <tr>
          <HeadCell>Behavior</HeadCell>
          <HeadCell className="w-14">Score</HeadCell>
          <HeadCell className="w-22">Confidence</HeadCell>
          <HeadCell className="w-20">Threshold</HeadCell>
          <HeadCell className="w-56">Outcome</HeadCell>
        </tr>
      </thead>
      <tbody>
        {behaviors.map(({ id, version, name, score, confidence, threshold, outcome, reason }) => (
          <tr key={id}>
            <Cell>
              <Link
                href={decisionsHref({ traffic, behavior_id: id, version })}
                title="Every turn on which this version applied"
                className="hover:text-accent"
              >
                {name} <span className="text-faint">v{version}</span>
              </Link>
            </Cell>
            <Cell className="text-muted tabular-nums">{formatScore(score)}</Cell>
            <Cell className="tabular-nums">{confidence === undefined ? "–" : formatScore(confidence)}</Cell>
            <Cell className="text-muted tabular-nums">
              {threshold === null ? "–" : formatScore(threshold)}
            </Cell>
            <Cell>
              {OUTCOMES[outcome]}
              {mayWithdraw && outcome === "applied" && (
                <Link
                  href={`/releases?withdraw=${encodeURIComponent(id)}`}
                  className="ml-2 text-accent text-xs hover:underline"
                >
                  Withdraw…
                </Link>
              )}
              <p className="truncate text-faint text-xs" title={reasonFor(reason)}>
                {reasonFor(reason)}
              </p>
            </Cell>
          </tr>
        ))}
      </tbody>
    </Table>
  );
}

export function DecisionSheet({
  decision,
  onClose,
}: {
  decision: StoredDecision;
  onClose: () => void;
}): ReactElement {
  const { at, traffic, release, conversation_id, turn, selector, degraded, engine_ms, text, feedback } =
    decision;
  const facts = [
    trafficName(traffic),
    release === null ? "Drafts" : `Release ${release}`,
    selector === "local" ? "Local selector" : "Chat model",
    `${Math.round(engine_ms)} ms`,
    ...(feedback ? [`Rated ${feedback}`] : []),
  ];
  return (
    <Dialog
      shape="sheet"
      title={conversation_id ? `Turn ${turn} of conversation ${conversation_id}` : `Turn ${turn}`}
      description={
        <>
          <When at={at} /> · {facts.join(" · ")}
        </>
      }
      onClose={onClose}
      footer={
        <>
          {conversation_id && (
            <ButtonLink href={decisionsHref({ traffic, conversation_id })} onClick={onClose}>
              Whole conversation
            </ButtonLink>
          )}
          <OpenDecision decision={decision} />
          <FixDecision decision={decision}>Fix or keep as a test</FixDecision>
        </>
      }
    >
      <div className="flex flex-col gap-3">
        {degraded && (
          <Notice tone="warning">
            {degraded === "embedder_down"
              ? "The embedding model was down, so nothing was matched by meaning."
              : `The chat model failed (${degraded.replace("_", " ")}), so the local selector decided.`}
          </Notice>
        )}
        {text ? (
          <p className="whitespace-pre-wrap break-words rounded-lg bg-sunken p-3">{saidIn(decision)}</p>
        ) : (
          <Notice>The message is not shown: the service keeps no text, or your role cannot read it.</Notice>
        )}
        {text?.reply && <p className="whitespace-pre-wrap break-words text-muted">Agent: {text.reply}</p>}
        {decision.enforcement && <EnforcementFacts {...decision.enforcement} />}
        <div className="-mx-5">
          <Scores decision={decision} />
        </div>
      </div>
    </Dialog>
  );
}
