import { useRouter } from "next/navigation";
import { type ReactElement, useState } from "react";
import { toast } from "sonner";
import { api, call } from "@/components/data/api";
import { JobProgress } from "@/components/data/job-progress";
import { useWorkspace } from "@/components/data/workspace";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Fold, Paged } from "@/components/ui/fold";
import { Notice } from "@/components/ui/notice";
import { SlowQuery } from "@/components/ui/slow-query";
import { TextField } from "@/components/ui/text-field";
import { type ItemKey, keyOf } from "@/lib/domain/change";
import { counted } from "@/lib/domain/display";
import { messageOf } from "@/lib/domain/errors";
import { LIMITS } from "@/lib/domain/limits";
import type { ReviewItem } from "@/lib/shipping/review/assess";
import { riskiestFirst } from "@/lib/shipping/review/reasons";
import { RiskBadge } from "./badges";
import { CheckOutcome, faultsOf } from "./blockers";
import { FieldList } from "./field-list";
import { changeHref, releaseHref } from "./links";
import { changeApi, useDraftsPreflight, useReviewAction } from "./review-data";
import { describeReasons } from "./wording";

type NamedKey = ItemKey & { name: string };

function suggestedTitle([first, ...rest]: readonly NamedKey[]): string {
  return `${first?.name ?? ""}${rest.length > 0 ? ` and ${rest.length} more` : ""}`.slice(0, LIMITS.name);
}

function DraftSummary({ item, asked }: { item: ReviewItem; asked: boolean }): ReactElement {
  const reasons = describeReasons(item);
  const why = asked || item.because_of.length > 0 ? reasons : `Included, as the others need it. ${reasons}`;
  const summary = (
    <>
      <span className="max-w-28 md:max-w-56 shrink-0 truncate font-medium">{item.name}</span>
      <span className="min-w-0 flex-1 text-muted text-xs">{why}</span>
      <RiskBadge risk={item.risk} />
    </>
  );
  return (
    <Fold summary={summary}>
      <FieldList kind={item.kind} before={item.before?.content ?? null} after={item.after.content} />
    </Fold>
  );
}

/** Shows what the gate would say of these drafts, then submits them. Harmless ones can go live in the same step. */
export function SubmitDialog({
  drafts,
  onClose,
}: {
  drafts: readonly NamedKey[];
  onClose: () => void;
}): ReactElement {
  const router = useRouter();
  const [items] = useState(() => drafts.map(({ kind, id }) => ({ kind, id })));
  const [title, setTitle] = useState(() => suggestedTitle(drafts));
  const [description, setDescription] = useState("");
  const [publishing, setPublishing] = useState<number>();
  const preflight = useDraftsPreflight(items);
  const workspace = useWorkspace().data;
  const asked = new Set(items.map(keyOf));

  const submit = useReviewAction(async (next: "review" | "share" | "publish"): Promise<void> => {
    const hash = preflight.data?.hash;
    const { number } = await call(api.changes.$post({ json: { title, description, items } }));
    if (next !== "publish")
      return router.push(`${changeHref(number)}${next === "share" ? "?publish=share" : ""}`);
    setPublishing(number);
    try {
      const release = await call(changeApi.publication.$post({ param: { number }, json: { hash } }));
      router.push(releaseHref(release.number));
    } catch (error) {
      // The change exists by now, and its page shows what stands in the way.
      toast.error(messageOf(error));
      router.push(changeHref(number));
    }
  });

  const { data } = preflight;
  const canPublish = data?.blockers.length === 0;
  const working = submit.isPending || submit.isSuccess;
  const disabled = working || title.trim() === "";
  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button
        variant={canPublish ? "secondary" : "primary"}
        disabled={disabled}
        busy={working && submit.variables === "review"}
        onClick={() => submit.mutate("review")}
      >
        {data && faultsOf(data).length > 0 ? "Submit with blockers" : "Submit for review"}
      </Button>
      {canPublish && !data.unsplittable && (
        <Button
          disabled={disabled}
          busy={working && submit.variables === "share"}
          onClick={() => submit.mutate("share")}
        >
          Try on a share…
        </Button>
      )}
      {canPublish && (
        <Button
          variant="primary"
          disabled={disabled}
          busy={working && submit.variables === "publish"}
          onClick={() => submit.mutate("publish")}
        >
          Publish now
        </Button>
      )}
    </>
  );
  return (
    <Dialog
      shape="wide"
      title={`Submit ${counted(items.length, "draft")}`}
      description="A change follows your later edits. Nothing reaches production until it is published."
      footer={footer}
      onClose={onClose}
    >
      <div className="flex flex-col gap-3">
        <TextField label="Title" value={title} onChange={setTitle} />
        <TextField
          multiline
          label="What should a reviewer know? (optional)"
          value={description}
          onChange={setDescription}
        />
        {publishing && <JobProgress job={`publication:${publishing}`} />}
        {submit.error && <Notice tone="danger">{submit.error.message}</Notice>}
        <SlowQuery query={preflight} meanwhile={<JobProgress job="drafts" />}>
          {(checked) => (
            <>
              <CheckOutcome preflight={checked} fixIn={workspace} />
              <div className="flex flex-col">
                <Paged entries={checked.items.toSorted(riskiestFirst)} size={30}>
                  {(shown) =>
                    shown.map((item) => (
                      <DraftSummary key={keyOf(item)} item={item} asked={asked.has(keyOf(item))} />
                    ))
                  }
                </Paged>
              </div>
            </>
          )}
        </SlowQuery>
      </div>
    </Dialog>
  );
}
