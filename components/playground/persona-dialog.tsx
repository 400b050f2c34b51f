import { type ReactElement, useState } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { NumberInput } from "@/components/ui/number-input";
import { TextField } from "@/components/ui/text-field";

const MOST_TURNS = 20;

interface PersonaDialogProps {
  model: string;
  onPlay: (goal: string, turns: number) => void;
  onClose: () => void;
}

export function PersonaDialog({ model, onPlay, onClose }: PersonaDialogProps): ReactElement {
  const [goal, setGoal] = useState("");
  const [turns, setTurns] = useState<number | null>(3);
  const valid = turns !== null && Number.isInteger(turns) && turns >= 1 && turns <= MOST_TURNS;
  const footer = (
    <Button variant="primary" disabled={!valid} onClick={() => valid && onPlay(goal, turns)}>
      Play
    </Button>
  );
  return (
    <Dialog
      title="Let the model play the user"
      description={`${model} writes both sides, and is told who the persona is. Stop ends it at any point.`}
      footer={footer}
      onClose={onClose}
    >
      <div className="flex flex-col gap-3">
        <TextField
          multiline
          label="What is the user after?"
          hint="Optional."
          value={goal}
          onChange={setGoal}
        />
        <Field label="Turns" error={valid ? undefined : `Give a whole number from 1 to ${MOST_TURNS}.`}>
          {(control) => (
            <NumberInput
              {...control}
              min={1}
              max={MOST_TURNS}
              className="w-24"
              value={turns}
              onChange={setTurns}
            />
          )}
        </Field>
      </div>
    </Dialog>
  );
}
