import type { Data } from "plotly.js";
import { useMemo } from "react";

import type { Trace } from "@/api/types";
import { Chart } from "@/charts/Chart";
import type { Figure } from "@/charts/Plot";
import { themedLayout } from "@/charts/plotly";
import { seriesColour } from "@/charts/scales";
import { canZoom } from "@/charts/useCompact";
import { Figures } from "@/components/Figures";
import { formatRoughSize, timeUnit } from "@/format/units";
import { type Theme, useTheme } from "@/theme/useTheme";

import { formatNanoseconds } from "./blocksMap";

type Spans = Trace["streams"];

const ACTIVITIES = { "to-device": "Copy to device", kernel: "Kernel", "to-host": "Copy to host" };

const endOf = (spans: Spans) => spans.reduce((end, span) => Math.max(end, span.end_ns), 0);

/** The time in which at least one of the spans was under way. */
function covered(spans: Spans) {
  let [total, reached] = [0, 0];
  for (const { start_ns, end_ns } of spans.toSorted((a, b) => a.start_ns - b.start_ns)) {
    total += Math.max(0, end_ns - Math.max(start_ns, reached));
    reached = Math.max(reached, end_ns);
  }
  return total;
}

function timeline(spans: Spans, theme: Theme): Figure {
  const [unit, seconds] = timeUnit(endOf(spans) / 1e9);
  const scaled = (time: number) => time / 1e9 / seconds;
  const streams = [...new Set(spans.map(({ stream }) => stream))];
  const data = Object.entries(ACTIVITIES).map(([activity, name], i) => {
    const own = spans.filter((span) => span.activity === activity);
    return {
      type: "bar",
      orientation: "h",
      name,
      y: own.map(({ stream }) => stream),
      base: own.map(({ start_ns }) => scaled(start_ns)),
      x: own.map(({ start_ns, end_ns }) => scaled(end_ns - start_ns)),
      hovertext: own.map(({ bytes, start_ns, end_ns }) =>
        [name, bytes && formatRoughSize(bytes), formatNanoseconds(end_ns - start_ns)]
          .filter(Boolean)
          .join("<br>"),
      ),
      hoverinfo: "text",
      marker: { color: seriesColour(i) },
    } as Data;
  });
  return {
    data,
    layout: {
      ...themedLayout(theme),
      height: 110 + Math.min(44 * streams.length, 640),
      margin: { t: 32, r: 8, b: 8, l: 8 },
      barmode: "overlay",
      bargap: 0.25,
      showlegend: true,
      legend: { orientation: "h", x: 0, y: 1, yanchor: "bottom" },
      xaxis: {
        title: { text: `Time, ${unit}` },
        automargin: true,
        zeroline: false,
        gridcolor: theme.token("line"),
      },
      yaxis: {
        tickvals: streams,
        ticktext: streams.map((stream) => `Stream ${stream + 1} `),
        autorange: "reversed",
        automargin: true,
      },
      hovermode: "closest",
      dragmode: canZoom ? "zoom" : false,
      uirevision: "timeline",
    },
  };
}

export function StreamsPanel({ spans, subject }: { spans: Spans; subject: string }) {
  const theme = useTheme();
  const figure = useMemo(() => timeline(spans, theme), [spans, theme]);
  const busy = Object.entries(ACTIVITIES).map(([activity, name]) => {
    const time = covered(spans.filter((span) => span.activity === activity));
    return [name, formatNanoseconds(time)] as const;
  });
  return (
    <>
      <Figures of={{ Duration: formatNanoseconds(endOf(spans)), ...Object.fromEntries(busy) }} />
      <Chart title={`Copies and kernels on each stream\n${subject}`} figure={figure} />
      <p className="muted small">
        A bar starts when its stream reaches it, so it includes any wait for a copy engine.
      </p>
    </>
  );
}
