import "./sweep.css";

import { useMemo } from "react";

import type { Configuration, Device, Point } from "@/api/types";
import { Heatmap } from "@/charts/Heatmap";
import type { HeatmapData } from "@/charts/heatmapFigure";
import { Notice } from "@/components/Notice";
import { abridge } from "@/format/text";

import { BEST, fastest, heatmapCell, speedOf, THROTTLED } from "./cells";
import { dimensionsOf, nameCell, valuesOf } from "./dimensions";
import { FaultList } from "./FaultList";
import { PointDetails } from "./PointDetails";
import { SweepControls } from "./SweepControls";
import { useSweepView } from "./useSweepView";

const SCOPES = {
  kernel: "Kernel scope: data already on the device",
  "end-to-end": "End-to-end scope: host memory to host memory",
};

interface Props {
  plan: Configuration[];
  points: ReadonlyMap<number, Point>;
  device: Device | null;
  running: boolean;
}

export function SweepView({ plan, points, device, running }: Props) {
  const view = useSweepView(plan);
  const { axes, slice, selected } = view;
  const measured = [...points.values()];
  const best = fastest(measured);

  const heatmap = useMemo((): HeatmapData => {
    const best = fastest(points.values());
    const row = selected ? slice.cells.findIndex((cells) => cells.includes(selected)) : -1;
    return {
      x: { title: slice.x?.title ?? "", labels: slice.columns },
      y: { title: slice.y?.title ?? "", labels: slice.rows },
      cells: slice.cells.map((cells) =>
        cells.map(
          (cell) =>
            cell &&
            heatmapCell(nameCell(cell, axes), points.get(cell.index), cell.index === best?.index),
        ),
      ),
      max: speedOf(best) ?? 0,
      selected: row < 0 ? undefined : { row, column: slice.cells[row]?.indexOf(selected) ?? 0 },
    };
  }, [slice, axes, points, selected]);

  const fixed = useMemo(
    () =>
      dimensionsOf(plan)
        .filter(({ name }) => name !== "cipher" && !axes.some((axis) => axis.name === name))
        .map((dimension) => ({ ...dimension, values: valuesOf(dimension, plan) }))
        .filter(({ values }) => values.length),
    [plan, axes],
  );

  const open = selected ?? best ?? plan[0];
  if (!open) return null;
  return (
    <div className="with-aside sweep">
      <section className="card stack" aria-label="Sweep">
        <div className="sweep-header">
          <div>
            <h2>
              {device?.emulated ? "Output checks" : "Throughput in Gbps"}
              {device && ` on ${device.model}`}
            </h2>
            <p className="muted small">
              {[
                SCOPES[open.scope],
                ...fixed.map(({ title, values }) => `${title}\u00a0${abridge(values)}`),
              ].join(" · ")}
            </p>
          </div>
          <SweepControls view={view} />
        </div>
        {device?.emulated && (
          <Notice tone="warn">
            This device is emulated: its output is checked, but not timed.
          </Notice>
        )}
        <Heatmap
          heatmap={heatmap}
          unit="Gbps"
          onSelect={({ row, column }) => {
            const cell = slice.cells[row]?.[column];
            if (cell) view.select(cell);
          }}
          legend={
            <>
              {best && (
                <button className="text-button sweep-best" onClick={() => view.select(best)}>
                  {BEST} Fastest{running && " so far"}
                </button>
              )}
              {measured.some((point) => point.throttled) && (
                <span>{THROTTLED} Clock throttled</span>
              )}
            </>
          }
        />
      </section>

      <PointDetails
        name={nameCell(open, axes)}
        cell={open}
        point={points.get(open.index)}
        best={best}
        running={running}
      />
      <FaultList points={measured} axes={axes} onSelect={view.select} />
    </div>
  );
}
