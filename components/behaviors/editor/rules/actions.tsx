import type { ReactElement } from "react";
import { appliedServices, type EditorProps, withAction } from "@/components/behaviors/editor-props";
import { withValueAt } from "@/components/drafts/field-changes";
import { ConductFields } from "@/components/services/conduct/conduct-fields";
import { TurnPolicyFields } from "@/components/services/conduct/turn-policy-fields";
import { TextLines } from "@/components/services/text-lines";
import { ChipList } from "@/components/ui/chip-list";
import { ChoiceField } from "@/components/ui/choice-field";
import { Field } from "@/components/ui/field";
import { nameOptions } from "@/components/ui/options";
import { TextField } from "@/components/ui/text-field";
import { isProtected } from "@/lib/domain/behavior";
import { PERMISSION_MODELS } from "@/lib/domain/conduct";

function targetNames(props: EditorProps): string[] {
  return appliedServices(props).flatMap(({ content }) => content.escalation_targets.map(({ name }) => name));
}

export function FixedReply({ draft: { content, update, errorAt } }: EditorProps): ReactElement {
  return (
    <TextField
      multiline
      label="Reply"
      hint="This makes the behavior a guard. It never takes the place of a reply to a crisis."
      value={content.action.fixed_reply}
      error={errorAt("action.fixed_reply")}
      onChange={(fixed_reply) => update(withAction(content, { fixed_reply }))}
    />
  );
}

export function RequiredWording({ draft: { content, update, errorAt } }: EditorProps): ReactElement {
  return (
    <TextLines
      label="Required wording"
      lines={content.action.required_wording}
      errorAt={(position) => errorAt(`action.required_wording[${position}]`)}
      onChange={(required_wording) => update(withAction(content, { required_wording }))}
    />
  );
}

export function ForbiddenContent({ draft: { content, update, errorAt } }: EditorProps): ReactElement {
  return (
    <Field label="Forbidden words" error={errorAt("action.forbidden_content")}>
      {(control) => (
        <ChipList
          {...control}
          label="Forbidden words"
          placeholder="Type a word or a phrase and press Enter"
          values={content.action.forbidden_content}
          onChange={(forbidden_content) => update(withAction(content, { forbidden_content }))}
        />
      )}
    </Field>
  );
}

export function Escalation(props: EditorProps): ReactElement {
  const { content, update } = props.draft;
  const targets = targetNames(props);
  return (
    <ChoiceField
      label="Escalate to"
      hint={
        targets.length === 0
          ? "This behavior's services have no escalation targets. Add one under Conduct on a service's page."
          : undefined
      }
      none="Nobody"
      options={nameOptions(targets, [content.action.escalate_to])}
      value={content.action.escalate_to || null}
      onChange={(target) => update(withAction(content, { escalate_to: target ?? "" }))}
    />
  );
}

export function Remember({ draft: { content, update, errorAt } }: EditorProps): ReactElement {
  return (
    <Field
      label="Facts to remember"
      hint="Your app stores them for the user. Another behavior can test them under Conditions."
      error={errorAt("action.remember")}
    >
      {(control) => (
        <ChipList
          {...control}
          label="Facts to remember"
          placeholder="Type a fact, such as “Prefers large print”, and press Enter"
          values={content.action.remember ?? []}
          onChange={(facts) =>
            update(withValueAt(content, ["action", "remember"], facts.length > 0 ? facts : undefined))
          }
        />
      )}
    </Field>
  );
}

export function TurnPolicyChange({ draft: { content, update } }: EditorProps): ReactElement {
  return (
    <TurnPolicyFields
      policy={content.action.turn_policy}
      blank="No change"
      onChange={(turn_policy) => update(withAction(content, { turn_policy }))}
    />
  );
}

export function OwnConduct(props: EditorProps): ReactElement {
  const { content, update, errorAt } = props.draft;
  const defaults = appliedServices(props).map((service) => service.content.conduct);
  const { permission } = content.conduct;
  const loosens =
    permission !== null &&
    defaults.some(
      (base) =>
        PERMISSION_MODELS.indexOf(base.permission ?? permission) > PERMISSION_MODELS.indexOf(permission),
    );
  return (
    <>
      <ConductFields
        conduct={content.conduct}
        defaults={defaults}
        targets={targetNames(props)}
        errorAt={errorAt}
        onChange={(conduct) => update({ conduct })}
      />
      {loosens && !isProtected(content) && (
        <p className="text-warning text-xs">
          The service's stricter permission holds. Only a behavior that needs review can loosen it.
        </p>
      )}
    </>
  );
}
