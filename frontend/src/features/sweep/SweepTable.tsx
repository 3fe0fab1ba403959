import { useMemo } from "react";

import type { Configuration, Point } from "@/api/types";
import { type Column, SortedTable } from "@/components/SortedTable";

import { heatmapCell } from "./cells";
import type { Dimension } from "./dimensions";
import { type Metric, THROUGHPUT } from "./metrics";
import type { SweepViewState } from "./useSweepView";

/** The columns that name a cell. */
export function axisColumns(axes: Dimension[]): Column<Configuration>[] {
  if (!axes.length) return [{ name: "cipher", title: "Cipher", value: (cell) => cell.cipher }];
  return axes.map(({ name, title, of }) => ({
    name,
    title,
    show: of,
    value: (cell) => (name === "bytes" ? cell.bytes : Number(of(cell)) || of(cell)),
  }));
}

interface Props {
  plan: Configuration[];
  points: ReadonlyMap<number, Point>;
  metrics: Metric[];
  best?: Point;
  view: SweepViewState;
}

export function SweepTable({ plan, points, metrics, best, view }: Props) {
  const columns = useMemo(() => {
    const figures = metrics.map((metric): Column<Configuration> => {
      const value = ({ index }: Configuration) => {
        const point = points.get(index);
        return point && metric.of(point);
      };
      const show = (cell: Configuration) => {
        if (metric === THROUGHPUT)
          return heatmapCell("", points.get(cell.index), cell.index === best?.index).text;
        const figure = value(cell);
        return figure == null ? "" : metric.format(figure);
      };
      const title = metric === THROUGHPUT ? metric.unit : metric.title;
      return { name: metric.name, title, value, show, figure: true };
    });
    return [...axisColumns(view.axes), ...figures];
  }, [metrics, points, best, view.axes]);
  return (
    <SortedTable
      name="Points"
      columns={columns}
      rows={plan}
      selected={view.selected}
      onSelect={view.select}
    />
  );
}
