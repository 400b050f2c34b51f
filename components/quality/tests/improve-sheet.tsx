import { useMutation, useQuery } from "@tanstack/react-query";
import { Sparkles } from "lucide-react";
import { type ReactElement, useState } from "react";
import { Allowed } from "@/components/accounts/allowed";
import { OfferCard } from "@/components/behaviors/fixes/offer-card";
import { on, testsApi, useAddTests, useLabelName } from "@/components/behaviors/fixes/tests-data";
import { ASKED_ONCE } from "@/components/behaviors/fixes/use-preview";
import { call } from "@/components/data/api";
import { useModelStatus } from "@/components/data/status";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import { QueryState } from "@/components/ui/query-state";
import { counted } from "@/lib/domain/display";
import type { Proposal } from "@/lib/quality/test-sets/improve";
import type { Written } from "@/lib/quality/test-sets/written";

type Card = Omit<Parameters<typeof OfferCard>[0], "offer">;

function NewTest({ serviceId, test }: { serviceId: string; test: Written["tests"][number] }): ReactElement {
  const [add, nameOf] = [useAddTests(serviceId), useLabelName()];
  return (
    <li className="flex items-center justify-between gap-3 py-1.5">
      <div className="wrap-anywhere">
        <q>{test.text}</q>
        <p className="text-muted text-xs">Should apply: {nameOf(test.expected)}</p>
      </div>
      <Allowed to="author">
        <Button
          size="sm"
          busy={add.isPending}
          disabled={add.isSuccess}
          onClick={() => add.mutate({ set: "Model-labelled", tests: [test] })}
        >
          {add.isSuccess ? "Added" : "Add"}
        </Button>
      </Allowed>
    </li>
  );
}

function FromModel({ card }: { card: Card }): ReactElement {
  const write = useMutation<Written>({ mutationFn: () => call(testsApi.written.$post(on(card.serviceId))) });
  if (!write.data) {
    return (
      <>
        <Button icon={Sparkles} className="self-start" busy={write.isPending} onClick={() => write.mutate()}>
          Ask the chat model for more
        </Button>
        {write.error && <Notice tone="danger">{write.error.message}</Notice>}
      </>
    );
  }
  const { offers, tests } = write.data;
  return (
    <>
      {offers.length === 0 && (
        <Notice>Nothing that the chat model wrote fixes more tests than it breaks.</Notice>
      )}
      {offers.map((offer) => (
        <OfferCard key={offer.title} {...card} offer={offer}>
          <p className="wrap-anywhere text-muted text-xs">
            By the chat model, which saw no test:{" "}
            {offer.edits.map((edit) => "phrase" in edit && `“${edit.phrase}”`).join(", ")}
          </p>
        </OfferCard>
      ))}
      {tests.length > 0 && (
        <section aria-label="New tests" className="flex flex-col gap-1 rounded-lg border px-3 py-2">
          <h3 className="font-medium">{counted(tests.length, "model-labelled test")} that the drafts miss</h3>
          <ul className="divide-y">
            {tests.map((test) => (
              <NewTest key={`${test.expected} ${test.text}`} serviceId={card.serviceId} test={test} />
            ))}
          </ul>
        </section>
      )}
    </>
  );
}

export function ImproveSheet({
  serviceId,
  onClose,
}: {
  serviceId: string;
  onClose: () => void;
}): ReactElement {
  const [round, setRound] = useState(0);
  const hasModel = Boolean(useModelStatus().data?.chat_model);
  const query = useQuery<Proposal[]>({
    ...ASKED_ONCE,
    queryKey: ["improve", serviceId],
    queryFn: ({ signal }) => call(testsApi.improve.$post(on(serviceId), { init: { signal } })),
  });
  const card = { serviceId, round, onSaved: () => setRound((last) => last + 1) };
  return (
    <Dialog
      shape="sheet"
      title="Improve"
      description="The changes that gain most, in the order to take them. Each gain is estimated on tests that the change was not made from. None costs a safeguard a test."
      footer={<Button onClick={onClose}>Done</Button>}
      onClose={onClose}
    >
      <QueryState query={query}>
        {(proposals) => (
          <div className="flex flex-col gap-2">
            {proposals.length === 0 && (
              <Notice>
                No change was found that would help on new messages. Add more tests, or fix the wrong ones one
                by one.
              </Notice>
            )}
            {proposals.map((proposal) => (
              <OfferCard key={proposal.title} {...card} offer={proposal}>
                <p className="text-muted text-xs">
                  <b className="font-medium text-ink">
                    {proposal.gain >= 0.5
                      ? `About ${counted(Math.round(proposal.gain), "point")} on new messages.`
                      : "These tests show no gain in accuracy on new messages."}
                  </b>{" "}
                  {proposal.why}
                </p>
              </OfferCard>
            ))}
            {proposals.length > 0 && (
              <p className="text-muted text-xs">
                Tests that stay wrong can still be fixed word for word: tick them, and choose Fix.
              </p>
            )}
            {hasModel && <FromModel card={card} />}
          </div>
        )}
      </QueryState>
    </Dialog>
  );
}
