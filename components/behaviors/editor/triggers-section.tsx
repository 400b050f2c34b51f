import type { ReactElement, ReactNode } from "react";
import type { EditorProps } from "@/components/behaviors/editor-props";
import { FieldNotes } from "@/components/behaviors/findings/field-notes";
import { type BenchProps, useTriggerReviews } from "@/components/behaviors/workbench/draft-queries";
import { describeAdds, describeRival } from "@/components/behaviors/workbench/wording";
import { Button } from "@/components/ui/button";
import { ChipList } from "@/components/ui/chip-list";
import { Disclosure } from "@/components/ui/disclosure";
import { useQueryValue } from "@/components/ui/use-query-value";
import type { TriggerReview } from "@/lib/authoring/workbench/review-triggers";
import { MainSection } from "./main-section";

/** A word on a trigger's chip, only where the trigger needs a second look. */
function TriggerMark({ review }: { review: TriggerReview | undefined }): ReactNode {
  if (!review || (!review.contested && review.adds !== "repeats")) return null;
  return (
    <span
      title={review.contested ? describeRival(review) : describeAdds(review)}
      className="ml-2 shrink-0 text-warning text-xs"
    >
      {review.contested ? "overlaps" : "repeat"}
    </span>
  );
}

export function TriggersSection({
  draft,
  workspace,
  service,
}: EditorProps & Partial<BenchProps>): ReactElement {
  const { content, update, errorAt } = draft;
  const triggerError = errorAt("conversation_triggers");
  const counterError = errorAt("counter_examples");
  const [, setPanel] = useQueryValue("panel");
  const { data: reviews = [] } = useTriggerReviews({ draft, service }).query;
  const reviewOf = (value: string, position: number): TriggerReview | undefined =>
    reviews[position]?.trigger === value
      ? reviews[position]
      : reviews.find(({ trigger }) => trigger === value);
  return (
    <MainSection
      title={`Triggers (${content.conversation_triggers.length})`}
      description="What a user might say. They match by meaning, so vary the words."
      actions={
        service && (
          <Button size="sm" variant="ghost" onClick={() => setPanel("examples")}>
            See what they catch
          </Button>
        )
      }
    >
      <ChipList
        label="Triggers"
        folds
        placeholder="Type one and press Enter, or paste a list"
        aria-invalid={triggerError !== undefined}
        values={content.conversation_triggers}
        onChange={(conversation_triggers) => update({ conversation_triggers })}
        renderDetail={(value, position) => <TriggerMark review={reviewOf(value, position)} />}
      />
      {triggerError && <p className="text-danger text-xs">{triggerError}</p>}
      <FieldNotes
        draft={draft}
        workspace={workspace}
        fields={["conversation_triggers", "counter_examples"]}
      />
      <Disclosure
        title={`Counter-examples (${content.counter_examples.length})`}
        summary="They change the behavior: it stays out of messages like these"
        reveal={counterError !== undefined}
        className="text-xs"
      >
        <div className="text-sm">
          <ChipList
            label="Counter-examples"
            folds
            placeholder="Something that sounds alike but means something else"
            aria-invalid={counterError !== undefined}
            values={content.counter_examples}
            onChange={(counter_examples) => update({ counter_examples })}
          />
        </div>
        {counterError && <p className="text-danger">{counterError}</p>}
      </Disclosure>
    </MainSection>
  );
}
