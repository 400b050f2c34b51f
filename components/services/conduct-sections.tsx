import type { ReactElement } from "react";
import { ForceBadge } from "@/components/trace/prompt/force-badge";
import { ChoiceField } from "@/components/ui/choice-field";
import { EntryList } from "@/components/ui/entry-list";
import { Link } from "@/components/ui/link";
import { optionsOf } from "@/components/ui/options";
import { Section } from "@/components/ui/page";
import { TextField } from "@/components/ui/text-field";
import type { Destination } from "@/lib/domain/service";
import { ConductFields } from "./conduct/conduct-fields";
import { TurnPolicyFields } from "./conduct/turn-policy-fields";
import { LostNames } from "./lost-names";
import { NameField } from "./name-field";
import { namesOf, withTargets } from "./names";
import type { SectionProps, TabProps } from "./section-props";

const NAMES: Record<Destination, string> = { inbox: "The studio's inbox", webhook: "A webhook" };

const HINTS: Record<Destination, string> = {
  inbox: "Someone has to watch the Inbox page.",
  webhook:
    "Once this is saved, an admin picks the webhook in Settings. A renamed target needs picking again.",
};

interface DestinationFieldProps {
  value: Destination | null;
  onChange: (value: Destination | null) => void;
}

function DestinationField(props: DestinationFieldProps): ReactElement {
  const hint = props.value ? HINTS[props.value] : "Nothing can be published until you choose.";
  return (
    <ChoiceField {...props} label="Destination" none="Not chosen" hint={hint} options={optionsOf(NAMES)} />
  );
}

export function DefaultConductSection({ draft }: SectionProps): ReactElement {
  const { content, saved } = draft;
  return (
    <Section
      title="Default conduct"
      description="How the agent carries itself where no behavior says otherwise."
      actions={<ForceBadge force="requested" />}
    >
      <ConductFields
        conduct={content.conduct}
        defaults={[]}
        targets={namesOf(content.escalation_targets)}
        errorAt={draft.errorAt}
        onChange={(conduct) => draft.update({ conduct })}
      />
      {saved.version > 0 && (
        <Link
          href={`/services/${encodeURIComponent(saved.id)}/conduct`}
          className="self-start text-accent text-xs hover:underline"
        >
          Compare conduct across this service's behaviors
        </Link>
      )}
    </Section>
  );
}

export function TargetsSection(props: TabProps): ReactElement {
  const { content, update, errorAt } = props.draft;
  return (
    <Section
      title="Escalation targets"
      description="The people or teams that a conversation can be handed to."
    >
      <LostNames {...props} list="escalation_targets" />
      <EntryList
        noun="Target"
        addLabel="Add a target"
        entries={content.escalation_targets}
        blank={{ name: "", description: "", destination: "inbox" as const }}
        errorAt={(position) => errorAt(`escalation_targets[${position}]`)}
        onChange={(targets) => update(withTargets(content, targets))}
      >
        {(target, edit, position) => (
          <div className="grid grid-cols-[10rem_minmax(0,1fr)] items-start gap-3">
            <NameField
              label="Target"
              names={namesOf(content.escalation_targets)}
              position={position}
              onChange={(name) => edit({ name })}
            />
            <TextField
              multiline
              label="Who they are"
              className="min-h-8"
              value={target.description}
              onChange={(description) => edit({ description })}
            />
            <div className="col-span-2">
              <DestinationField
                value={target.destination}
                onChange={(destination) => edit({ destination })}
              />
            </div>
          </div>
        )}
      </EntryList>
    </Section>
  );
}

export function TurnPolicySection({ draft }: SectionProps): ReactElement {
  return (
    <Section
      title="Turn policy"
      description="A state or a behavior can set its own."
      actions={<ForceBadge force="requested" />}
    >
      <TurnPolicyFields
        policy={draft.content.turn_policy}
        onChange={(turn_policy) => draft.update({ turn_policy })}
      />
    </Section>
  );
}
