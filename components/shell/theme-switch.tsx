"use client";

import { useTheme } from "next-themes";
import { ToggleGroup } from "radix-ui";
import { type ReactElement, useEffect, useState } from "react";

const THEMES = [
  { value: "light", label: "Light" },
  { value: "dark", label: "Dark" },
  { value: "system", label: "Auto" },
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
      {THEMES.map(({ value, label }) => (
        <ToggleGroup.Item
          key={value}
          value={value}
          className="flex h-6 flex-1 items-center justify-center rounded text-muted text-xs hover:text-ink data-[state=on]:bg-surface data-[state=on]:text-ink data-[state=on]:shadow-sm"
        >
          {label}
        </ToggleGroup.Item>
      ))}
    </ToggleGroup.Root>
  );
}
