import { type ReactElement, useState } from "react";
import { useSettled } from "@/components/drafts/use-settled";
import { Button } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/checkbox";
import { Dialog } from "@/components/ui/dialog";
import { TextField } from "@/components/ui/text-field";
import type { Message } from "@/lib/domain/conversation";
import { counted } from "@/lib/domain/display";
import type { UserModel } from "@/lib/domain/persona";
import { testOfTurn } from "@/lib/domain/test-set";
import { ExpectedField } from "./expected-field";
import { FixList } from "./fix-list";
import { KeepRealTests } from "./keep-real-tests";
import { useAddTests } from "./tests-data";

const TYPING_PAUSE_MS = 400;

interface TurnDialogProps {
  title: string;
  serviceId: string;
  /** The test set that it would be kept in. */
  set: string;
  /** The last is the user's. */
  messages: readonly Message[];
  userModel: UserModel;
  /** The recorded turn, if a real user said it. */
  decisionId: string | null;
  /** What should apply, or null where the author has yet to say. */
  expected: string | null;
  /** A turn that went right needs no fix. */
  wentRight?: boolean;
  onClose: () => void;
}

/** Fixes a turn from the playground or from traffic, and keeps it as a test. */
export function TurnDialog(props: TurnDialogProps): ReactElement {
  const { title, serviceId, set, messages, userModel, decisionId, wentRight, onClose } = props;
  const { text: said, earlier } = testOfTurn({ messages });
  const [text, setText] = useState(said);
  const [expected, setExpected] = useState(props.expected);
  const [withContext, setWithContext] = useState(true);
  const [asking, setAsking] = useState(false);
  const add = useAddTests(serviceId);
  const context = withContext ? { earlier, user_model: userModel } : { earlier: [], user_model: {} };
  const turn = {
    ...context,
    text: useSettled(text, TYPING_PAUSE_MS).trim(),
    expected: useSettled(expected, TYPING_PAUSE_MS),
    is_real: decisionId !== null,
  };
  const parts = [
    ...(earlier.length > 0 ? [counted(earlier.length, "earlier message")] : []),
    ...(Object.keys(userModel).length > 0 ? ["what is known of the user"] : []),
  ];
  const tests = [{ ...context, text, expected, decision_id: decisionId }];
  const keep = (): void =>
    turn.is_real ? setAsking(true) : add.mutate({ set, tests }, { onSuccess: onClose });
  return (
    <Dialog
      title={title}
      description={
        wentRight
          ? "Keep it as a test, so that no later edit breaks it unseen."
          : "Say what should apply, and see what each fix changes on the service's tests."
      }
      onClose={onClose}
      footer={
        <>
          <Button onClick={onClose}>Done</Button>
          <Button
            variant="primary"
            busy={add.isPending}
            disabled={expected === null || text.trim() === ""}
            onClick={keep}
          >
            Keep as a test
          </Button>
        </>
      }
    >
      <div className="flex flex-col gap-3">
        <TextField multiline label="Message" value={text} onChange={setText} />
        {parts.length > 0 && (
          <Checkbox checked={withContext} onChange={setWithContext}>
            With {parts.join(" and ")}
          </Checkbox>
        )}
        <ExpectedField serviceId={serviceId} value={expected} onChange={setExpected} />
        {!wentRight && turn.expected !== null && turn.text !== "" && (
          <FixList key={JSON.stringify(turn)} serviceId={serviceId} turn={turn} />
        )}
      </div>
      {asking && (
        <KeepRealTests {...{ serviceId, set, tests }} onKept={onClose} onClose={() => setAsking(false)} />
      )}
    </Dialog>
  );
}
