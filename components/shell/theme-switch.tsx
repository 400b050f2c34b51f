"use client";

import { Monitor, Moon, Sun } from "lucide-react";
import { useTheme } from "next-themes";
import { ToggleGroup } from "radix-ui";
import { type ReactElement, useEffect, useState } from "react";

const THEMES = [
  { value: "light", label: "Light theme", icon: Sun },
  { value: "dark", label: "Dark theme", icon: Moon },
  { value: "system", label: "System theme", icon: Monitor },
];

export function ThemeSwitch(): ReactElement {
  const { theme = "system", setTheme } = useTheme();
  // The server cannot know the stored choice, so none is shown until the page is in the browser.
  const [mounted, setMounted] = useState(false);
  useEffect(() => setMounted(true), []);
  return (
    <ToggleGroup.Root
      type="single"
      aria-label="Theme"
      value={mounted ? theme : ""}
      onValueChange={(chosen) => setTheme(chosen || theme)}
      className="flex rounded-md bg-line/60 p-0.5"
    >
      {THEMES.map(({ value, label, icon: Icon }) => (
        <ToggleGroup.Item
          key={value}
          value={value}
          aria-label={label}
          title={label}
          className="flex h-6 flex-1 items-center justify-center rounded text-faint hover:text-ink data-[state=on]:bg-surface data-[state=on]:text-ink data-[state=on]:shadow-sm"
        >
          <Icon aria-hidden className="size-3.5" />
        </ToggleGroup.Item>
      ))}
    </ToggleGroup.Root>
  );
}
