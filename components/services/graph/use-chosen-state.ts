import { useQueryValue } from "@/components/ui/use-query-value";

/** The position of the state on show. The URL holds its number, which a renaming leaves alone. */
export function useChosenState(count: number): [number, (position: number) => void] {
  const [value, set] = useQueryValue("state");
  const number = Math.min(Math.max(Math.trunc(Number(value)) || 1, 1), count);
  return [number - 1, (position) => set(String(position + 1))];
}
