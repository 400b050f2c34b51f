import { type UseMutationResult, useMutation } from "@tanstack/react-query";
import { toast } from "sonner";
import { call, openApi } from "@/components/data/api";
import type { PersonRole } from "@/lib/domain/account";

export function useSampleSignIn(onSignedIn: () => void): UseMutationResult<unknown, Error, PersonRole> {
  return useMutation({
    mutationFn: (role: PersonRole) => call(openApi.sample["sign-in"].$post({ json: { role } })),
    onSuccess: onSignedIn,
    onError: (error) => toast.error(error.message),
  });
}
