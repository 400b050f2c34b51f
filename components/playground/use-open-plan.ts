import { useRouter } from "next/navigation";
import { toast } from "sonner";
import type { Plan } from "@/lib/playground/start-conversation";
import { useStartConversation } from "./conversation-data";
import { conversationHref } from "./location";

interface PlanOpener {
  busy: boolean;
  /** Makes the conversation and goes to it, where its script plays. */
  open: (plan: Plan) => void;
}

export function useOpenPlan(): PlanOpener {
  const router = useRouter();
  const start = useStartConversation();
  return {
    busy: start.isPending || start.isSuccess,
    open: (plan) =>
      start.mutate(plan, {
        onSuccess: ({ id }) => router.push(conversationHref(id)),
        onError: ({ message }) => toast.error(message),
      }),
  };
}
