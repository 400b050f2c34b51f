import type { ReactElement } from "react";
import { toast } from "sonner";
import { api, call } from "@/components/data/api";
import { Dialog } from "@/components/ui/dialog";
import { AccountForm, NEW_PASSWORD } from "./account-form";

const FIELDS = [
  { name: "current", label: "Current password", type: "password", autoComplete: "current-password" },
  { ...NEW_PASSWORD, label: "New password" },
] as const;

export function PasswordDialog({ onClose }: { onClose: () => void }): ReactElement {
  return (
    <Dialog title="Change your password" description="This signs you out everywhere else." onClose={onClose}>
      <AccountForm
        fields={FIELDS}
        action="Change password"
        onSubmit={async (typed) => {
          await call(api.password.$put({ json: { current: typed("current"), password: typed("password") } }));
          toast("Your password is changed");
          onClose();
        }}
      />
    </Dialog>
  );
}
