import { useMemo, useSyncExternalStore } from "react";

const TOKENS = [
  "surface",
  "line",
  "line-strong",
  "ink",
  "muted",
  "faint",
  "accent",
  "on-accent",
  "danger",
  "danger-soft",
  "warning",
] as const;

/** The page's tokens as values, since a canvas cannot read CSS variables. */
export interface MapTheme {
  colours: Record<(typeof TOKENS)[number], string>;
  font: string;
}

export function readTheme(): MapTheme {
  const style = getComputedStyle(document.body);
  const colours = Object.fromEntries(TOKENS.map((token) => [token, style.getPropertyValue(`--${token}`)]));
  return { colours: colours as MapTheme["colours"], font: style.fontFamily };
}

function watchTheme(onChange: () => void): () => void {
  const observer = new MutationObserver(onChange);
  observer.observe(document.documentElement, { attributeFilter: ["class"] });
  document.fonts.addEventListener("loadingdone", onChange);
  return () => {
    observer.disconnect();
    document.fonts.removeEventListener("loadingdone", onChange);
  };
}

/** A new object when the colours change or the font arrives. Only for components that the server never renders. */
export function useMapTheme(): MapTheme {
  const state = useSyncExternalStore(
    watchTheme,
    () => `${document.documentElement.className} ${document.fonts.status}`,
  );
  // biome-ignore lint/correctness/useExhaustiveDependencies: `state` stands for what `readTheme` reads from the page.
  return useMemo(readTheme, [state]);
}
