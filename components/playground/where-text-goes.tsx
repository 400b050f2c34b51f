import { Lock } from "lucide-react";
import type { ReactElement } from "react";

interface WhereTextGoesProps {
  keptWith: "conversation" | "run";
  /** The chat model that will read it, if any. */
  chatModel: string | null | undefined;
}

/** For wherever someone may paste what a real user said. */
export function WhereTextGoes({ keptWith, chatModel }: WhereTextGoesProps): ReactElement {
  return (
    <p className="flex gap-1.5 text-muted text-xs">
      <Lock aria-hidden className="mt-0.5 size-3 shrink-0" />
      <span className="wrap-anywhere">
        The text is kept in this studio until you delete the {keptWith}, and everyone{" "}
        {keptWith === "run" ? "but viewers" : "with an account"} can read it. It is scored here too, unless an
        admin has connected an embeddings server.
        {chatModel && ` It is also sent to the chat model, ${chatModel}.`}
      </span>
    </p>
  );
}
