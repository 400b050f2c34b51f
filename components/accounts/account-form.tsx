import { useMutation } from "@tanstack/react-query";
import type { ComponentProps, ReactElement, ReactNode } from "react";
import { errorAt, problemsOf } from "@/components/data/problems";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { PASSWORD_LENGTH } from "@/lib/domain/account";

export type FormField<Name extends string> = ComponentProps<"input"> & {
  name: Name;
  label: string;
  hint?: string;
};

export const NAME = { name: "name", label: "Your name", autoComplete: "name" } as const;
export const EMAIL = { name: "email", label: "Email", type: "email", autoComplete: "username" } as const;
export const NEW_PASSWORD = {
  name: "password",
  label: "Password",
  type: "password",
  autoComplete: "new-password",
  hint: `At least ${PASSWORD_LENGTH.min} characters.`,
} as const;

interface AccountFormProps<Name extends string> {
  fields: readonly FormField<Name>[];
  action: string;
  onSubmit: (typed: (name: Name) => string) => Promise<void>;
  /** More controls, after the fields. */
  children?: ReactNode;
}

/** The browser holds what is typed, so that password managers work. The server's complaints appear at their fields. */
export function AccountForm<Name extends string>(props: AccountFormProps<Name>): ReactElement {
  const { fields, action, onSubmit, children } = props;
  const { mutate, error, isPending } = useMutation({
    mutationFn: (form: FormData) => onSubmit((name) => String(form.get(name) ?? "")),
    gcTime: 0,
  });
  const problemAt = (name: string): string | undefined => errorAt(problemsOf(error), name);
  return (
    <form
      noValidate
      method="post"
      className="flex flex-col gap-3"
      onSubmit={(event) => {
        event.preventDefault();
        mutate(new FormData(event.currentTarget));
      }}
    >
      {fields.map(({ label, hint, ...input }) => (
        <Field key={input.name} label={label} hint={hint} error={problemAt(input.name)}>
          {(control) => <Input {...control} {...input} />}
        </Field>
      ))}
      {children}
      {error && !fields.some(({ name }) => problemAt(name)) && <Notice tone="danger">{error.message}</Notice>}
      <Button type="submit" variant="primary" busy={isPending} className="mt-1">
        {action}
      </Button>
    </form>
  );
}
