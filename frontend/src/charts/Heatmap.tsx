import "./heatmap.css";

import { type KeyboardEvent, type ReactNode, useMemo, useSyncExternalStore } from "react";

import { formatFigure } from "@/format/units";
import { useTheme } from "@/theme/useTheme";

import { type HeatmapData, heatmapFigure, isLabelled, type Position } from "./heatmapFigure";
import { Plot } from "./Plot";
import { SEQUENTIAL } from "./scales";

const MOVES: Partial<Record<string, [number, number]>> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** Room for a figure in a cell and for a character of a row's label, in pixels. */
const ROOM = { normal: { cell: 54, character: 7 }, compact: { cell: 38, character: 6 } };

/** On a touch screen a drag must scroll the page. */
const canZoom = !matchMedia("(pointer: coarse)").matches;

const narrow = matchMedia("(width < 560px)");

function onNarrowChange(listener: () => void) {
  narrow.addEventListener("change", listener);
  return () => narrow.removeEventListener("change", listener);
}

interface Props {
  heatmap: HeatmapData;
  unit: string;
  onSelect: (position: Position) => void;
  legend?: ReactNode;
}

export function Heatmap({ heatmap, unit, onSelect, legend }: Props) {
  const theme = useTheme();
  const compact = useSyncExternalStore(onNarrowChange, () => narrow.matches);
  const figure = useMemo(
    () => heatmapFigure(heatmap, theme, { canZoom, compact }),
    [heatmap, theme, compact],
  );
  const { x, y, cells, selected, max } = heatmap;

  function move(event: KeyboardEvent) {
    const step = MOVES[event.key];
    if (!step || event.altKey || event.metaKey) return;
    event.preventDefault();
    if (!selected) return onSelect({ row: 0, column: cells[0]?.findIndex(Boolean) ?? 0 });
    let { row, column } = selected;
    do {
      row += step[0];
      column += step[1];
      if (cells[row]?.[column]) return onSelect({ row, column });
    } while (row in y.labels && column in x.labels);
  }

  const room = compact ? ROOM.compact : ROOM.normal;
  const labelWidth = room.character * Math.max(...y.labels.map((label) => label.length));
  const minWidth = isLabelled(heatmap) ? labelWidth + room.cell * x.labels.length : undefined;
  const name = [y.title, x.title].filter(Boolean).join(" by ");
  return (
    <figure className="heatmap">
      <div className="heatmap-titles" aria-hidden>
        <span>{y.title}</span>
        <span>{x.title}</span>
      </div>
      <div
        className="heatmap-plot"
        role="application"
        aria-label={`Heatmap of ${unit}: ${name}. Arrow keys move between cells.`}
        tabIndex={0}
        onKeyDown={move}
      >
        <div style={{ minWidth }}>
          <Plot
            key={figure.layout.uirevision} // or a double-click would reset to the previous grid's extent
            figure={figure}
            onClick={(point) => onSelect({ row: Number(point.y), column: Number(point.x) })}
          />
        </div>
      </div>
      <p className="visually-hidden" aria-live="polite">
        {selected && cells[selected.row]?.[selected.column]?.hover.join(", ")}
      </p>
      <figcaption className="small muted">
        {max > 0 && (
          <span className="row">
            0
            <span
              className="heatmap-scale"
              style={{ background: `linear-gradient(90deg, ${SEQUENTIAL.join()})` }}
            />
            {formatFigure(max)} {unit}
          </span>
        )}
        {legend}
        {canZoom && <span className="heatmap-help">Drag to zoom, double-click to reset</span>}
      </figcaption>
    </figure>
  );
}
