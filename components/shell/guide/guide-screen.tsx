"use client";

import type { ReactElement } from "react";
import { useWorkspace } from "@/components/data/workspace";
import { PageHeader, Section } from "@/components/ui/page";
import { QueryState } from "@/components/ui/query-state";
import { Checklist } from "./checklist";

/** What to ask of a behavior at each stage of its life. The checks and the gate cannot answer these. */
const HABITS = {
  "Before you write": [
    "What goes wrong if it stays quiet, and what if it fires needlessly?",
    "Can the agent follow it and the base guidelines at once? Then it is a merge.",
    "Does a behavior already cover this? Search the library first.",
  ],
  "While you write": [
    "Are the triggers things that people really say, direct and indirect?",
    "Is anything that must be said word for word under required wording?",
    "For an override: would the instruction make sense with nothing beside it?",
  ],
  "Before you submit": [
    "Did you try a paraphrase, a typo, a negation and a figure of speech?",
    "Did you drift into and out of its topic over several turns?",
    "If it also serves safety: is there a case for the everyday use, as well as for the danger?",
  ],
  "After the release": [
    "Does Insights show it firing about as often as you expected?",
    "Read its near misses, and save the real misses as scenarios.",
    "In the inbox, mark whether each escalation needed a person.",
  ],
};

export function GuideScreen(): ReactElement {
  const query = useWorkspace();
  return (
    <>
      <PageHeader title="Getting started" />
      <div className="min-h-0 flex-1 overflow-y-auto">
        <div className="mx-auto max-w-3xl">
          <Section title="From nothing to a release">
            <QueryState query={query}>{(workspace) => <Checklist workspace={workspace} />}</QueryState>
          </Section>
          <Section title="For each behavior" description="Questions that no check can answer for you.">
            <div className="grid grid-cols-2 gap-x-8 gap-y-4">
              {Object.entries(HABITS).map(([stage, questions]) => (
                <div key={stage}>
                  <h3 className="font-medium">{stage}</h3>
                  <ul className="mt-1 flex list-disc flex-col gap-1 pl-4 text-muted">
                    {questions.map((question) => (
                      <li key={question}>{question}</li>
                    ))}
                  </ul>
                </div>
              ))}
            </div>
          </Section>
        </div>
      </div>
    </>
  );
}
