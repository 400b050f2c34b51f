import { GitMerge, Replace } from "lucide-react";
import { Slider } from "radix-ui";
import { type ReactElement, useId } from "react";
import { cn } from "@/components/ui/cn";
import { isOverrideStop, SPECTRUM, STOPS, type Stop, stopSchema } from "@/lib/domain/spectrum";

const BAND = "flex items-center justify-center gap-1.5 border-b pb-1 font-medium";

export function SpectrumSlider({
  stop,
  onChange,
}: {
  stop: Stop;
  onChange: (stop: Stop) => void;
}): ReactElement {
  const effectId = useId();
  const override = isOverrideStop(stop);
  const { name, effect } = SPECTRUM[stop];
  return (
    <div>
      <div aria-hidden className="grid grid-cols-5 gap-x-2 text-xs">
        <p className={cn(BAND, "col-span-2", override ? "border-override text-override" : "text-faint")}>
          <Replace className="size-3.5" /> Override
        </p>
        <p className={cn(BAND, "col-span-3", override ? "text-faint" : "border-merge text-merge")}>
          <GitMerge className="size-3.5" /> Merge
        </p>
      </div>
      {/* The margins put each stop over the middle of its name: a tenth of the width, less half the thumb. */}
      <Slider.Root
        min={1}
        max={STOPS.length}
        value={[stop]}
        onValueChange={([value]) => onChange(stopSchema.parse(value))}
        className="relative mx-[calc(10%-0.625rem)] mt-1 flex h-9 cursor-pointer touch-none select-none items-center"
      >
        <Slider.Track className="relative mx-1.5 flex h-1 grow items-center justify-between">
          <span className="absolute inset-y-0 left-0 w-[37.5%] rounded-l-full bg-override/35" />
          <span className="absolute inset-y-0 right-0 w-[62.5%] rounded-r-full bg-merge/35" />
          {STOPS.map((mark) => (
            <span
              key={mark}
              className={cn(
                "relative size-2 rounded-full",
                isOverrideStop(mark) ? "bg-override" : "bg-merge",
              )}
            />
          ))}
        </Slider.Track>
        <Slider.Thumb
          aria-label="Override spectrum"
          aria-valuetext={`Stop ${stop}, ${name}, ${override ? "override" : "merge"}`}
          aria-describedby={effectId}
          className={cn(
            "flex size-5 cursor-grab items-center justify-center rounded-full font-semibold text-surface text-xs ring-4 focus-visible:outline-offset-4",
            override ? "bg-override ring-override-soft" : "bg-merge ring-merge-soft",
          )}
        >
          {stop}
        </Slider.Thumb>
      </Slider.Root>
      <div className="grid grid-cols-5">
        {STOPS.map((choice) => (
          <button
            key={choice}
            type="button"
            tabIndex={-1}
            aria-pressed={choice === stop}
            title={SPECTRUM[choice].effect}
            onClick={() => onChange(choice)}
            className={cn(
              "whitespace-pre-line rounded-md py-1 text-muted text-xs hover:bg-sunken aria-pressed:font-semibold",
              override ? "aria-pressed:text-override" : "aria-pressed:text-merge",
            )}
          >
            {SPECTRUM[choice].name.replace(" ", "\n")}
          </button>
        ))}
      </div>
      <p
        id={effectId}
        className={cn("mt-2 rounded-lg px-3 py-2", override ? "bg-override-soft" : "bg-merge-soft")}
      >
        {effect}
      </p>
    </div>
  );
}
