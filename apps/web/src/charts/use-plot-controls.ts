import { useSearchParams } from "next/navigation";
import { type KeyboardEvent, type PointerEvent, useId, useRef } from "react";
import { href } from "../url/href.ts";
import { useNavigate } from "../url/use-navigate.ts";
import { type Crosshair, useCrosshair } from "./crosshair.tsx";
import { countBehind, type PlotData, stackAt } from "./plot-data.ts";
import type { Scale } from "./scale.ts";

/** A hand that clicks moves a little too. */
const DRAG_PX = 6;
const COLUMN_KEYS: Record<string, number> = {
  ArrowLeft: -1,
  ArrowRight: 1,
  Home: Number.NEGATIVE_INFINITY,
  End: Number.POSITIVE_INFINITY,
};
const SERIES_KEYS: Record<string, number> = { ArrowUp: 1, ArrowDown: -1 };

/** Pointing moves the crosshair, a click opens what is behind a point, and a drag zooms. */
export function usePlotControls(plot: PlotData, scale: Scale) {
  const { axis, series, list } = plot;
  const id = useId();
  const [crosshair, setCrosshair] = useCrosshair();
  const { pending, open, setSearch } = useNavigate();
  const search = useSearchParams();
  const press = useRef<{ x: number; column: number; opens: boolean }>(undefined);
  const own = crosshair?.plot === id ? crosshair : undefined;
  const clamp = (column: number) => Math.max(0, Math.min(column, axis.columns.length - 1));
  const present = (column: number) =>
    series.flatMap((one, index) => (countBehind(one, column) > 0 ? index : []));
  const chosenAt = ({ column, series: picked }: Crosshair) =>
    present(column).find((index) => index === picked) ?? present(column)[0];

  function commit(at: Crosshair) {
    const { column, anchor = column } = at;
    const [first, last] = [Math.min(anchor, column), Math.max(anchor, column)];
    const chosen = series[chosenAt(at) ?? -1];
    const filter = axis.columns[first]?.filter;
    if (first < last) {
      const to = axis.columns[last]?.filter.to;
      setCrosshair(undefined);
      setSearch({ ...Object.fromEntries(search), range: undefined, from: filter?.from, to });
    } else if (chosen) {
      open(href(list.path, { ...list.search, ...chosen.filter, ...filter }));
    }
  }

  function pointedAt({ currentTarget, clientX, clientY }: PointerEvent): Crosshair {
    const { left, top, width, height } = currentTarget.getBoundingClientRect();
    const column = clamp(Math.floor(((clientX - left) / width) * axis.columns.length));
    const start = press.current;
    const isDrag = axis.isTime && start && Math.abs(clientX - start.x) >= DRAG_PX;
    const y = (100 * (clientY - top)) / height;
    const under = stackAt(series, column).findIndex((end) => scale.y(end) <= y);
    // The room above a stack stands for its top part, which is often too thin to hit.
    const picked = plot.shape === "lines" ? 0 : under < 0 ? present(column).at(-1) : under;
    return { plot: id, column, anchor: isDrag ? start.column : undefined, series: picked };
  }

  function onKeyDown(event: KeyboardEvent) {
    const at = own ?? { plot: id, column: -1 };
    const [across, up] = [COLUMN_KEYS[event.key], SERIES_KEYS[event.key]];
    if (across) {
      const anchor = event.shiftKey && axis.isTime ? (at.anchor ?? clamp(at.column)) : undefined;
      setCrosshair({ ...at, column: clamp(at.column + across), anchor });
    } else if (own && up && plot.shape === "bars") {
      const choices = present(own.column);
      const next = choices[choices.indexOf(chosenAt(own) ?? -1) + up];
      if (next !== undefined) setCrosshair({ ...own, series: next });
    } else if (own && event.key === "Enter") commit(own);
    else if (own && event.key === "Escape") clear();
    else return;
    event.preventDefault();
  }

  function clear() {
    press.current = undefined;
    if (own) setCrosshair(undefined);
  }

  return {
    pending,
    crosshair,
    isOwn: own !== undefined,
    chosen: own && chosenAt(own),
    handlers: {
      onKeyDown,
      onBlur: clear,
      onPointerCancel: clear,
      onPointerLeave: (event: PointerEvent) => event.pointerType !== "touch" && clear(),
      onPointerMove: (event: PointerEvent) => setCrosshair(pointedAt(event)),
      onPointerDown(event: PointerEvent) {
        if (event.button !== 0) return;
        const at = pointedAt(event);
        // A finger cannot hover, so its first tap only shows the values.
        const opens = event.pointerType !== "touch" || own?.column === at.column;
        press.current = { x: event.clientX, column: at.column, opens };
        event.currentTarget.setPointerCapture(event.pointerId);
        setCrosshair(at);
      },
      onPointerUp(event: PointerEvent) {
        const at = pointedAt(event);
        if (press.current?.opens || at.anchor !== undefined) commit(at);
        press.current = undefined;
      },
    },
  };
}
