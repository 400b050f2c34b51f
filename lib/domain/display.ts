const LONGEST_SHOWN = 300;

export function shorten(text: string, length: number = LONGEST_SHOWN): string {
  return text.length > length ? `${text.slice(0, length - 1).toWellFormed()}…` : text;
}

export function round(score: number): number {
  return Math.round(score * 10_000) / 10_000;
}

export function clamp(value: number, least: number, most: number): number {
  return Math.min(most, Math.max(least, value));
}

export function percent(fraction: number): string {
  return `${(fraction * 100).toFixed(1)}%`;
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function listed(names: readonly string[]): string {
  return new Intl.ListFormat("en").format(names);
}
