import "@/features/sweep/sweep.css";

import { useCallback, useMemo } from "react";

import type { Configuration } from "@/api/types";
import { type Column, SortedTable } from "@/components/SortedTable";
import { Switch } from "@/components/Switch";
import { useAddress } from "@/components/useAddress";
import { nameCell } from "@/features/sweep/dimensions";
import { Planes } from "@/features/sweep/Planes";
import { SweepControls } from "@/features/sweep/SweepControls";
import { axisColumns } from "@/features/sweep/SweepTable";
import { useSweepView } from "@/features/sweep/useSweepView";
import { formatFigure } from "@/format/units";

import { DifferenceDetails } from "./DifferenceDetails";
import {
  type Difference,
  differenceCell,
  formatChange,
  onScale,
  UNCONFIRMED,
  verdictOf,
} from "./differences";
import type { Differences } from "./useDifferences";

const FORMS = ["heatmap", "table"] as const;
const SMALLEST_SCALE = onScale(0.1);

const sizeOf = ({ change, withinNoise }: Difference) =>
  change === null || withinNoise ? 0 : Math.abs(onScale(change));

function tally(differences: Difference[]) {
  const counts = new Map<string, number>();
  for (const verdict of differences.map(verdictOf))
    counts.set(verdict, (counts.get(verdict) ?? 0) + 1);
  return [...counts].map(([verdict, n]) => `${n} ${verdict.toLowerCase()}`).join(" · ");
}

function figureColumns(differences: Differences["differences"]): Column<Configuration>[] {
  const figure = (
    name: "baseline_gbps" | "gbps" | "change",
    title: string,
    format: (value: number) => string,
  ): Column<Configuration> => {
    const value = ({ index }: Configuration) => differences.get(index)?.[name] ?? null;
    const show = (cell: Configuration) => {
      const known = value(cell);
      return known === null ? "" : format(known);
    };
    return { name, title, value, show, figure: true };
  };
  const verdict = ({ index }: Configuration) => {
    const difference = differences.get(index);
    return difference && verdictOf(difference);
  };
  return [
    figure("baseline_gbps", "Base, Gbps", formatFigure),
    figure("gbps", "Candidate, Gbps", formatFigure),
    figure("change", "Change", formatChange),
    { name: "verdict", title: "Verdict", value: verdict },
  ];
}

export function DifferenceView({ plan, differences, differing, ...jobs }: Differences) {
  const address = useAddress();
  const view = useSweepView(plan);
  const { axes } = view;
  const form = address.oneOf("view", FORMS);
  const all = useMemo(() => [...differences.values()], [differences]);
  const summary = useMemo(() => tally(all), [all]);
  const largest = all.reduce((a, b) => (sizeOf(b) > sizeOf(a) ? b : a));
  const open = differences.get(view.selected?.index ?? -1) ?? largest;
  const draw = useCallback(
    (cell: Configuration) => differenceCell(nameCell(cell, axes), differences.get(cell.index)),
    [axes, differences],
  );
  const columns = useMemo(
    () => [...axisColumns(axes), ...figureColumns(differences)],
    [axes, differences],
  );
  const heading = "Change in throughput, candidate over base";
  const unconfirmed = all.some((each) => each.verdict === "inconclusive" && !each.withinNoise);
  return (
    <div className="with-aside">
      <section className="card stack" aria-label="Difference">
        <div className="card-header">
          <div>
            <h2>{heading}</h2>
            <p className="muted small">
              {summary}
              {differing.length > 0 && ` · The runs differ in ${differing.join(" and ")}`}
            </p>
          </div>
          <Switch
            name="View"
            options={FORMS}
            value={form}
            onChange={(view) => address.update({ view })}
          />
        </div>
        {form === "table" ? (
          <SortedTable
            name="Changes"
            columns={columns}
            rows={plan}
            selected={view.selected}
            onSelect={view.select}
          />
        ) : (
          <>
            <div className="toolbar">
              <SweepControls view={view} />
            </div>
            <Planes
              view={view}
              draw={draw}
              max={Math.max(sizeOf(largest), SMALLEST_SCALE)}
              scale="diverging"
              title={`${heading}\n${jobs.candidate} over ${jobs.base}`}
              unit="change"
              format={(value) => formatChange(2 ** value - 1)}
              legend={
                <>
                  <span>Grey is within the noise</span>
                  {unconfirmed && <span>{UNCONFIRMED} Unconfirmed</span>}
                </>
              }
            />
          </>
        )}
      </section>
      <DifferenceDetails name={nameCell(open.configuration, axes)} difference={open} {...jobs} />
    </div>
  );
}
