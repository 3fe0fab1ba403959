import "./heatmap.css";

import { type KeyboardEvent, type ReactNode, useMemo } from "react";

import { formatFigure } from "@/format/units";
import { useTheme } from "@/theme/useTheme";

import {
  type HeatmapData,
  heatmapFigure,
  isLabelled,
  type Position,
  standalone,
  withOutline,
} from "./heatmapFigure";
import { Plot } from "./Plot";
import { SaveFigure } from "./SaveFigure";
import { SCALES } from "./scales";
import { canZoom, useCompact } from "./useCompact";

const MOVES: Partial<Record<string, [number, number]>> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** Room for a figure in a cell and for a character of a row's label, in pixels. */
const ROOM = { normal: { cell: 54, character: 7 }, compact: { cell: 38, character: 6 } };

interface Props {
  heatmap: HeatmapData;
  unit: string;
  /** Heads a saved figure. A second line becomes its subtitle. */
  title?: string;
  /** Writes the ends of the scale. */
  format?: (value: number) => string;
  /** Given apart from `heatmap`, a new selection does not redraw the cells. */
  selected?: Position;
  onSelect: (position: Position) => void;
  legend?: ReactNode;
}

export function Heatmap(props: Props) {
  const { heatmap, unit, title = unit, format = formatFigure, onSelect, legend } = props;
  const { x, y, cells, max } = heatmap;
  const { row, column } = props.selected ?? heatmap.selected ?? {};
  const [theme, compact] = [useTheme(), useCompact()];
  const figure = useMemo(
    () => heatmapFigure(heatmap, theme, { canZoom, compact }),
    [heatmap, theme, compact],
  );
  const selected = useMemo(
    () => (row === undefined || column === undefined ? undefined : { row, column }),
    [row, column],
  );
  const outlined = useMemo(() => withOutline(figure, selected, theme), [figure, selected, theme]);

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
  const longest = Math.max(
    ...(isLabelled(heatmap) ? cells.flat() : []).map((c) => c?.text.length ?? 0),
  );
  const cellWidth = longest > 2 ? room.cell : room.cell / 2.5;
  const minWidth = isLabelled(heatmap) ? labelWidth + cellWidth * x.labels.length : undefined;
  const name = [y.title, x.title].filter(Boolean).join(" by ");
  const scale = SCALES[heatmap.scale ?? "sequential"];
  const ends = [scale.from ? format(-max) : "0", format(max)];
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
            figure={outlined}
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
            {ends[0]}
            <span
              className="heatmap-scale"
              style={{ background: `linear-gradient(90deg, ${scale.colours.join()})` }}
            />
            {ends[1]} {unit}
          </span>
        )}
        {legend}
        <span className="row heatmap-tools">
          {canZoom && <span className="heatmap-help">Drag to zoom, double-click to reset</span>}
          <SaveFigure title={title} figure={() => standalone(figure, heatmap, unit, ends)} />
        </span>
      </figcaption>
    </figure>
  );
}
