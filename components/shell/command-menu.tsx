"use client";

import { Command as Menu } from "cmdk";
import { Search } from "lucide-react";
import { useRouter } from "next/navigation";
import { useTheme } from "next-themes";
import { type ReactElement, useEffect, useState } from "react";
import { useWorkspace } from "@/components/data/workspace";
import { useReleases } from "@/components/drafts/submitting/release-data";
import { useQueue } from "@/components/drafts/submitting/review-data";
import { useRecentConversations } from "@/components/playground/conversation-data";
import { cn } from "@/components/ui/cn";
import { Dialog } from "@/components/ui/dialog";
import { CONTROL } from "@/components/ui/input";
import type { Person } from "@/lib/domain/account";
import { type Command, findCommands, pageCommands, thingCommands } from "./commands";

const CONVERSATIONS_SEARCHED = 50;

function Finder({ person, onClose }: { person: Person; onClose: () => void }): ReactElement {
  const router = useRouter();
  const { resolvedTheme, setTheme } = useTheme();
  const [typed, setTyped] = useState("");
  const things = thingCommands({
    workspace: useWorkspace().data,
    changes: [...(useQueue("open").data ?? []), ...(useQueue("published").data ?? [])],
    releases: useReleases().data,
    conversations: useRecentConversations(CONVERSATIONS_SEARCHED).data?.pages[0]?.data,
  });
  const theme = resolvedTheme === "dark" ? "light" : "dark";
  const commands: Command[] = [
    ...pageCommands(person),
    { label: `Switch to the ${theme} theme`, hint: "Command", to: () => setTheme(theme) },
    ...(typed.trim() === "" ? [] : things),
  ];
  const found = findCommands(commands, typed);

  function run({ to }: Command): void {
    onClose();
    if (typeof to === "string") router.push(to);
    else to();
  }

  return (
    <Dialog title="Search" description="Go to anything, or run a command." onClose={onClose}>
      <Menu label="Name, trigger or command" shouldFilter={false} vimBindings={false} loop>
        <Menu.Input
          placeholder="Name, trigger or command"
          className={cn(CONTROL, "h-9")}
          value={typed}
          onValueChange={setTyped}
        />
        <Menu.List label="Results" className="mt-2 max-h-[50vh] overflow-y-auto">
          {found.map((command) => {
            const key = typeof command.to === "string" ? command.to : command.label;
            return (
              <Menu.Item
                key={key}
                value={key}
                onSelect={() => run(command)}
                className="flex h-8 cursor-pointer items-center justify-between gap-3 rounded-md px-2.5 data-[selected=true]:bg-accent-soft"
              >
                <span className="truncate font-medium">{command.label}</span>
                <span className="max-w-1/2 shrink-0 truncate text-muted text-xs">{command.hint}</span>
              </Menu.Item>
            );
          })}
        </Menu.List>
        <p role="status" className="px-2.5 text-muted">
          {found.length === 0 && "Nothing has those words."}
        </p>
      </Menu>
    </Dialog>
  );
}

export function CommandMenu({ person }: { person: Person }): ReactElement {
  const [isOpen, setIsOpen] = useState(false);
  useEffect(() => {
    function onKey(event: KeyboardEvent): void {
      if (event.key !== "k" || !(event.ctrlKey || event.metaKey) || event.altKey) return;
      event.preventDefault();
      event.stopPropagation();
      // Leaving the page from over another dialog would lose what was typed there.
      const isCovered = document.querySelector('[role="dialog"]') !== null;
      setIsOpen(!isCovered);
    }
    // Captured, or the instruction's editor takes the keys for the start of a chord.
    window.addEventListener("keydown", onKey, true);
    return () => window.removeEventListener("keydown", onKey, true);
  }, []);
  return (
    <>
      <button
        type="button"
        aria-keyshortcuts="Control+K Meta+K"
        onClick={() => setIsOpen(true)}
        className="flex h-8 shrink-0 items-center gap-2 rounded-md border bg-surface px-2 text-muted hover:text-ink max-md:ml-auto md:mb-2"
      >
        <Search aria-hidden className="size-4 shrink-0" />
        Search
        <kbd aria-hidden className="ml-auto font-sans text-faint text-xs max-md:hidden">
          Ctrl+K
        </kbd>
      </button>
      {isOpen && <Finder person={person} onClose={() => setIsOpen(false)} />}
    </>
  );
}
