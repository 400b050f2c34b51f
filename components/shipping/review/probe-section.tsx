import { useMutation } from "@tanstack/react-query";
import { Play } from "lucide-react";
import { type FormEvent, type ReactElement, type ReactNode, useState } from "react";
import { call } from "@/components/data/api";
import { usePermission } from "@/components/data/session";
import { changeApi } from "@/components/drafts/submitting/review-data";
import { Button } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/checkbox";
import { Field } from "@/components/ui/field";
import { Textarea } from "@/components/ui/input";
import { Section } from "@/components/ui/page";
import { Select } from "@/components/ui/select";
import type { ChangePage } from "@/lib/shipping/review/change-page";
import type { ProbedTurn } from "@/lib/shipping/review/probe";
import { CaseDialog, type CaseDialogProps } from "./case-dialog";
import { OutcomePair } from "./outcome-pair";

function Probed(props: Omit<CaseDialogProps, "onClose">): ReactElement {
  const canReview = usePermission("review");
  const [adding, setAdding] = useState(false);
  return (
    <li className="wrap-anywhere flex items-start gap-3 px-3 py-2">
      <div className="flex min-w-0 flex-1 flex-col gap-1">
        <q className="line-clamp-3">{props.turn.messages.at(-1)}</q>
        <OutcomePair {...props.turn} />
      </div>
      {canReview && (
        <Button size="sm" onClick={() => setAdding(true)}>
          Make it a case…
        </Button>
      )}
      {adding && <CaseDialog {...props} onClose={() => setAdding(false)} />}
    </li>
  );
}

export function ProbeSection({ change }: { change: ChangePage }): ReactNode {
  const { number, items } = change;
  const services = new Map(items.flatMap((item) => item.services.map(({ id, name }) => [id, name])));
  const [chosen, choose] = useState("");
  const [text, setText] = useState("");
  const [inSequence, setInSequence] = useState(false);
  const messages = text.split("\n").filter((line) => line.trim() !== "");
  // A case that is added changes no outcome, but an edit may.
  const content = items
    .flatMap(({ kind, basis }) => (kind === "scenarios" ? [] : basis))
    .sort()
    .join();
  const probing = useMutation({
    async mutationFn(service_id: string): Promise<{ content: string; turns: ProbedTurn[] }> {
      const json = { service_id, messages, in_sequence: inSequence };
      return { content, turns: await call(changeApi.probe.$post({ param: { number }, json })) };
    },
  });
  const [first] = services.keys();
  if (first === undefined) return null;
  const service = services.has(chosen) ? chosen : first;

  function submit(event: FormEvent): void {
    event.preventDefault();
    probing.mutate(service);
  }

  return (
    <Section
      title="Try your own messages"
      description="What each fires now and with this change. No chat model is asked, as when yours is down."
    >
      <form onSubmit={submit} className="flex flex-col gap-2">
        <Field
          label="Messages, one a line"
          hint="Try a paraphrase, a misspelling, another language, a negation, an idiom, and a crisis inside an ordinary question."
          error={probing.error?.message}
        >
          {(control) => (
            <Textarea {...control} value={text} onChange={({ target }) => setText(target.value)} />
          )}
        </Field>
        <div className="flex items-center gap-3">
          {services.size > 1 && (
            <Select
              aria-label="Service"
              className="w-44"
              options={[...services].map(([value, label]) => ({ value, label }))}
              value={service}
              onChange={choose}
            />
          )}
          <Checkbox checked={inSequence} onChange={setInSequence}>
            As one conversation
          </Checkbox>
          <Button
            type="submit"
            icon={Play}
            className="ml-auto"
            disabled={messages.length === 0}
            busy={probing.isPending}
          >
            Try them
          </Button>
        </div>
      </form>
      {probing.isSuccess && probing.data.content === content && (
        <ul aria-label="Messages tried" className="divide-y rounded-lg border">
          {[...probing.data.turns.entries()].map(([place, turn]) => (
            <Probed key={place} change={change} service={probing.variables} turn={turn} />
          ))}
        </ul>
      )}
    </Section>
  );
}
