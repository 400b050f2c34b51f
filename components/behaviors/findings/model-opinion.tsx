import { useMutation } from "@tanstack/react-query";
import { Sparkles } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import type { EditorProps } from "@/components/behaviors/editor-props";
import { api, call } from "@/components/data/api";
import { useModelStatus } from "@/components/data/status";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import type { Behavior } from "@/lib/domain/behavior";
import { counted, listed } from "@/lib/domain/display";
import { withName } from "@/lib/domain/edits";
import type { ModelReview } from "@/lib/quality/checks/model-review";

function reviewedPart({ action, applied_to_services, stop, keep }: Behavior): string {
  return JSON.stringify([action.instruction, applied_to_services, stop, keep]);
}

function Verdict({ review, outdated }: { review: ModelReview; outdated: boolean }): ReactElement {
  const { model, guidelines_read, contradictions } = review;
  const seen =
    contradictions.length === 0 ? "no contradiction" : counted(contradictions.length, "contradiction");
  return (
    <Notice icon={Sparkles} title={`The opinion of ${model}, which can be wrong`} className="text-xs">
      <p>
        It read {counted(guidelines_read, "guideline")} and sees {seen}.{" "}
        {outdated && <strong className="font-medium">You have edited the behavior since.</strong>}
      </p>
      <ul>
        {contradictions.map(({ guideline, services, reason }) => (
          <li key={guideline} className="mt-2 border-line-strong border-l-2 pl-2.5">
            <q>{guideline}</q> <span className="text-muted">({listed(services)})</span>
            <p className="text-muted">{reason}</p>
          </li>
        ))}
      </ul>
    </Notice>
  );
}

/** Offered only where a chat model is set up. */
export function ModelOpinion({ draft: { content } }: EditorProps): ReactNode {
  const model = useModelStatus().data?.chat_model;
  const review = useMutation<ModelReview, Error, Behavior>({
    mutationFn: (asked) => call(api.findings["model-review"].$post({ json: { content: withName(asked) } })),
  });
  if (!model) return null;
  return (
    <>
      <Button
        size="sm"
        icon={Sparkles}
        className="self-start"
        busy={review.isPending}
        disabled={content.action.instruction.trim() === "" || content.applied_to_services.length === 0}
        onClick={() => review.mutate(content)}
      >
        Ask the model about contradictions
      </Button>
      {review.error && <Notice tone="danger">{review.error.message}</Notice>}
      {review.isSuccess && (
        <Verdict review={review.data} outdated={reviewedPart(review.variables) !== reviewedPart(content)} />
      )}
    </>
  );
}
