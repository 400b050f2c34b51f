import { type UseMutationResult, useMutation, useQueryClient } from "@tanstack/react-query";
import { toast } from "sonner";
import { WORKSPACE_KEY } from "@/components/data/workspace";
import { INBOX_KEY } from "@/components/monitoring/inbox-data";
import type { Announcement, WebhookEvent } from "@/lib/domain/webhook";

/** Under the workspace's key, since webhooks bear on what blocks a change. */
export const WEBHOOKS_KEY = [WORKSPACE_KEY, "webhooks"];

export const ANNOUNCEMENT_NAMES: Record<Announcement, string> = {
  "change.submitted": "Submissions",
  "change.reviewed": "Verdicts",
  "release.published": "Releases",
  "rollout.changed": "Rollout steps",
  "rollout.alarm": "Rollout alarms",
};

export const EVENT_NAMES: Record<WebhookEvent, string> = {
  "change.submitted": "Submission",
  "change.reviewed": "Verdict",
  "release.published": "Release",
  "rollout.changed": "Rollout step",
  "rollout.alarm": "Rollout alarm",
  "escalation.raised": "Escalation",
  "webhook.test": "Test",
};

export function useRefreshWebhooks(): () => Promise<unknown> {
  const client = useQueryClient();
  return () =>
    Promise.all([WORKSPACE_KEY, INBOX_KEY].map((key) => client.invalidateQueries({ queryKey: [key] })));
}

export function useWebhookAction<Result>(
  action: () => Promise<Result>,
): UseMutationResult<Result, Error, void> {
  return useMutation({
    mutationFn: action,
    onError: (error) => toast.error(error.message),
    onSettled: useRefreshWebhooks(),
    // A result can be a secret.
    gcTime: 0,
  });
}
