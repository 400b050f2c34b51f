import { useMutation } from "@tanstack/react-query";
import { type ReactElement, useState } from "react";
import { SettingsLink } from "@/components/accounts/settings-link";
import { useLabelOptions } from "@/components/behaviors/fixes/tests-data";
import { api, call } from "@/components/data/api";
import { useModelStatus } from "@/components/data/status";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/page";
import { Select } from "@/components/ui/select";
import type { Scope } from "@/db/daily-counts";
import { saidIn } from "@/lib/domain/decision";
import { RUBRIC_NAMES, type RubricName } from "@/lib/domain/scenario";
import type { JudgedSample } from "@/lib/monitoring/insights/judge-sample";
import { RUBRICS } from "@/lib/quality/scenarios/rubrics";
import { OpenDecision } from "./decision-sheet";

const OPTIONS = RUBRIC_NAMES.map((value) => ({ value, label: RUBRICS[value].title }));

function Rulings({ sample: { model, rulings, failure } }: { sample: JudgedSample }): ReactElement {
  const met = rulings.filter(({ meets }) => meets).length;
  return (
    <>
      {failure && (
        <Notice tone="danger" title="The chat model failed">
          {failure}
        </Notice>
      )}
      {rulings.length > 0 && (
        <p className="font-medium">
          {met} of {rulings.length} meet it, as judged by {model}.
        </p>
      )}
      {rulings.length === 0 && !failure && (
        <p className="text-muted">
          There is no reply to judge. Replies are kept from the gateway, if the service keeps message text.
        </p>
      )}
      <ul className="flex flex-col gap-2">
        {rulings.map(({ decision, reply, written, meets, reason }) => (
          <li key={decision.id} className="flex break-inside-avoid items-start gap-3 rounded-lg border p-3">
            <Badge tone={meets ? "accent" : "danger"}>{meets ? "Meets it" : "Falls short"}</Badge>
            <div className="min-w-0 flex-1">
              <p className="truncate font-medium">{saidIn(decision)}</p>
              <p className="line-clamp-3 text-muted">
                {written ? "Reply written now" : "Reply"}: {reply}
              </p>
              <p className="text-faint text-xs">{reason}</p>
            </div>
            <OpenDecision decision={decision} />
          </li>
        ))}
      </ul>
    </>
  );
}

export function RubricSample({ scope }: { scope: Scope }): ReactElement {
  const [rubric, setRubric] = useState<RubricName>("relevance");
  const [behavior, setBehavior] = useState("");
  const status = useModelStatus().data;
  const behaviors = useLabelOptions(scope.service_id).filter(({ value }) => value);
  const judge = useMutation<JudgedSample, Error, void>({
    mutationFn: () =>
      call(api.insights.judge.$post({ json: { ...scope, rubric, behavior_id: behavior || undefined } })),
  });
  function choose(next: RubricName): void {
    setRubric(next);
    judge.reset();
  }
  if (status && !status.chat_model) {
    return (
      <Section title="Reply quality" className="print:hidden">
        <p className="text-muted">
          With a <SettingsLink className="underline hover:text-ink">chat model</SettingsLink>, the studio can
          judge a sample of replies.
        </p>
      </Section>
    );
  }
  const controls = (
    <div className="flex gap-2">
      <Select
        aria-label="Replies to judge"
        className="w-44"
        value={behavior}
        options={[{ value: "", label: "Every behavior" }, ...behaviors]}
        onChange={(id) => {
          setBehavior(id);
          judge.reset();
        }}
      />
      <Select aria-label="Rubric" className="w-44" value={rubric} options={OPTIONS} onChange={choose} />
      <Button busy={judge.isPending} onClick={() => judge.mutate()}>
        Judge a sample
      </Button>
    </div>
  );
  return (
    <Section
      title="Reply quality"
      description={RUBRICS[rubric].criterion}
      className={judge.data ? undefined : "print:hidden"}
    >
      {controls}
      {judge.error && <Notice tone="danger">{judge.error.message}</Notice>}
      {judge.data && <Rulings sample={judge.data} />}
    </Section>
  );
}
