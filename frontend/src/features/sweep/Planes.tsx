import { type ReactNode, useMemo } from "react";

import type { Configuration } from "@/api/types";
import { Heatmap } from "@/charts/Heatmap";
import type { HeatmapCell, HeatmapData, Position } from "@/charts/heatmapFigure";
import { Lines } from "@/charts/Lines";

import type { Plane } from "./slice";
import type { SweepViewState } from "./useSweepView";

interface Props {
  view: SweepViewState;
  /** Keep it stable between renders: a new function redraws every cell. */
  draw: (cell: Configuration) => HeatmapCell;
  max: number;
  scale?: HeatmapData["scale"];
  title: string;
  unit: string;
  format: (value: number) => string;
  /** Draws lines instead, with this as their axis's title. */
  linesOf?: string;
  legend?: ReactNode;
}

function PlaneChart({
  plane,
  view,
  draw,
  max,
  scale,
  linesOf,
  ...shown
}: Props & { plane: Plane }) {
  const heatmap = useMemo(
    (): HeatmapData => ({
      x: { title: plane.x?.title ?? "", labels: plane.columns },
      y: { title: plane.y?.title ?? "", labels: plane.rows },
      cells: plane.cells.map((row) => row.map((cell) => cell && draw(cell))),
      max,
      scale,
    }),
    [plane, draw, max, scale],
  );
  const row = plane.cells.findIndex((cells) => view.selected && cells.includes(view.selected));
  const column = plane.cells[row]?.indexOf(view.selected);
  const title = [
    shown.title,
    ...plane.selectors.map(({ axis, value }) => `${axis.title} ${value}`),
  ];

  function select({ row, column }: Position) {
    const cell = plane.cells[row]?.[column];
    if (cell) view.select(cell);
  }

  const common = { heatmap, title: title.join(" · "), onSelect: select };
  return (
    <div className="stack tight">
      {plane.name && (
        <h3 className="sweep-facet">
          {view.facet?.title} {plane.name}
        </h3>
      )}
      {linesOf ? (
        <Lines {...common} unit={linesOf} />
      ) : (
        <Heatmap
          {...shown}
          {...common}
          selected={column === undefined ? undefined : { row, column }}
        />
      )}
    </div>
  );
}

/** The planes in view, on one scale. */
export function Planes(props: Props) {
  return (
    <div className="columns">
      {props.view.planes.map((plane) => (
        <PlaneChart key={plane.name} plane={plane} {...props} />
      ))}
    </div>
  );
}
