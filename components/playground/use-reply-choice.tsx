import { type ReactNode, useState } from "react";
import { useModelStatus } from "@/components/data/status";
import { Checkbox } from "@/components/ui/checkbox";

interface ReplyChoice {
  replies: "keep" | "drop";
  /** Nothing, unless there is a chat model. */
  control: ReactNode;
}

/** Whether a script is played with the replies that it has, or with new ones from the chat model. */
export function useReplyChoice(initially: ReplyChoice["replies"]): ReplyChoice {
  const model = useModelStatus().data?.chat_model;
  const [fresh, setFresh] = useState(initially === "drop");
  return {
    replies: model && fresh ? "drop" : "keep",
    control: model && (
      <Checkbox checked={fresh} onChange={setFresh}>
        Let {model} write new replies
      </Checkbox>
    ),
  };
}
