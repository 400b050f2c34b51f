import { type ReactElement, useState } from "react";
import { api, call } from "@/components/data/api";
import { usePerson } from "@/components/data/session";
import { Button } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/checkbox";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { Select } from "@/components/ui/select";
import { actorOf, keyPermissions, keysAffected } from "@/lib/accounts/permissions";
import { type ApiKey, type Invitation, PERSON_ROLES, type Person } from "@/lib/domain/account";
import { listed } from "@/lib/domain/display";
import { useAccessChange, useKeys } from "./access-data";
import { ROLE_WORDS, roleOptions } from "./roles";

export type Access = Pick<Person, "role" | "is_disabled">;

function quoted(keys: readonly ApiKey[]): string {
  return `${keys.length > 1 ? "keys" : "key"} ${listed(keys.map(({ name }) => `“${name}”`))}`;
}

function mayReview({ role, is_disabled }: Access): boolean {
  return !is_disabled && actorOf("", role).permissions.includes("review");
}

/** All that the change ends, one sentence each. */
function losses(
  person: Person,
  after: Access,
  keys: readonly ApiKey[],
  invitations: readonly Invitation[],
): string[] {
  const stopped = keys.filter((key) => keyPermissions(key, after).length === 0);
  const limited = keys.filter((key) => !stopped.includes(key));
  const staysAdmin = after.role === "admin" && !after.is_disabled;
  const invited = staysAdmin ? [] : invitations.filter(({ invited_by }) => invited_by === person.email);
  return [
    stopped.length > 0 && `The API ${quoted(stopped)} will stop working.`,
    limited.length > 0 && `The API ${quoted(limited)} will do only what a ${after.role} can.`,
    invited.length > 0 && `The invitation of ${listed(invited.map(({ email }) => email))} will be withdrawn.`,
    mayReview(person) &&
      !mayReview(after) &&
      "Approvals from this account that are not published yet will stop counting.",
  ].filter((loss) => loss !== false);
}

interface AccessDialogProps {
  person: Person;
  asked: Access;
  invitations: readonly Invitation[];
  onClose: () => void;
}

/** Asks before a change of role or a disabling, and names what it stops. */
export function AccessDialog({ person, asked, invitations, onClose }: AccessDialogProps): ReactElement {
  const { id, name } = person;
  const isMe = usePerson()?.id === id;
  const disables = asked.is_disabled && !person.is_disabled;
  const [role, setRole] = useState(asked.role);
  const [handsOver, setHandsOver] = useState(true);
  const after = { ...asked, role };
  const keys = useKeys();
  const affected = keysAffected(keys.data ?? [], person, after);
  const runtime = affected.filter((key) => key.role === "runtime");
  const stopping = affected.filter((key) => !(handsOver && runtime.includes(key)));
  const lost = losses(person, after, stopping, invitations);
  const change = useAccessChange(async () => {
    const json = {
      ...(disables ? { is_disabled: true } : { role }),
      stop_keys: stopping.map((key) => key.id),
    };
    await call(api.people[":id"].$patch({ param: { id }, json }));
    onClose();
    return disables ? `${name} is disabled` : `${name} has the role ${ROLE_WORDS[role].label}`;
  });
  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button
        variant={disables || lost.length > 0 ? "danger" : "primary"}
        disabled={!keys.data || (!disables && role === person.role)}
        busy={change.isPending}
        onClick={() => change.mutate()}
      >
        {disables ? "Disable" : "Change role"}
      </Button>
    </>
  );
  const effect = disables ? "They are signed out at once. Their work stays." : "It applies at once.";
  return (
    <Dialog
      title={disables ? `Disable ${name}?` : `Change ${isMe ? "your role" : `the role of ${name}`}?`}
      description={isMe ? "It applies at once, and only another admin can undo it." : effect}
      footer={footer}
      onClose={onClose}
    >
      <div className="flex flex-col gap-3">
        {!disables && (
          <Field label="Role" hint={`${ROLE_WORDS[role].can}.`}>
            {(control) => (
              <Select {...control} value={role} options={roleOptions(PERSON_ROLES)} onChange={setRole} />
            )}
          </Field>
        )}
        {runtime.length > 0 && (
          <Checkbox checked={handsOver} onChange={setHandsOver}>
            Keep production running on the runtime {quoted(runtime)}
            <span className="block text-muted text-xs">
              {isMe
                ? "Another admin takes over as owner."
                : "You take over as owner. Replace any key that they may have kept."}
            </span>
          </Checkbox>
        )}
        {lost.length > 0 && (
          <Notice tone="warning" title="What this stops">
            <ul>
              {lost.map((loss) => (
                <li key={loss}>{loss}</li>
              ))}
            </ul>
          </Notice>
        )}
        {keys.error && <Notice tone="danger">{keys.error.message}</Notice>}
      </div>
    </Dialog>
  );
}
