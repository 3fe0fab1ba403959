import type { Data } from "plotly.js";

import type { Theme } from "@/theme/useTheme";

import type { HeatmapData } from "./heatmapFigure";
import type { Figure } from "./Plot";
import { plain, themedLayout } from "./plotly";
import { seriesColour, seriesLap } from "./scales";

const DASHES = ["solid", "dash", "dot"] as const;
const SYMBOLS = ["circle", "square", "diamond", "triangle-up"];
const MOST_TICKS = 12;
/** More lines than this cannot be told apart by a legend, nor their points by markers. */
const MOST_NAMED = 24;

/** A heatmap's data, with each row as a line. */
export function linesFigure(
  { x, y, cells, max }: HeatmapData,
  unit: string,
  theme: Theme,
  { canZoom, compact }: { canZoom: boolean; compact: boolean },
): Figure {
  const few = cells.length <= MOST_NAMED;
  const data = cells.map((row, i): Data => ({
    type: "scatter",
    mode: few ? "lines+markers" : "lines",
    name: plain(y.labels[i] ?? ""),
    y: row.map((cell) => cell?.value ?? null),
    hovertext: row.map((cell) => cell?.hover.map(plain).join("<br>") ?? ""),
    hoverinfo: "text",
    line: { color: seriesColour(i), width: few ? 2 : 1, dash: DASHES[seriesLap(i) % 3] },
    marker: { size: 7, symbol: SYMBOLS[seriesLap(i) % 4] },
  }));
  const step = Math.ceil(x.labels.length / MOST_TICKS);
  const ticks = [...x.labels.entries()].filter(([i]) => i % step === 0);
  const axis = { automargin: true, zeroline: false, gridcolor: theme.token("line") };
  return {
    data,
    layout: {
      ...themedLayout(theme, compact ? 10 : 12),
      height: 460,
      margin: { t: 8, r: 8, b: 8, l: 8 },
      showlegend: few && cells.length > 1,
      legend: compact ? { orientation: "h", y: -0.16 } : {},
      xaxis: {
        ...axis,
        title: { text: plain(x.title) },
        showgrid: false,
        tickvals: ticks.map(([i]) => i),
        ticktext: ticks.map(([, label]) => plain(label)),
        range: [-0.3, x.labels.length - 0.7],
      },
      yaxis: { ...axis, title: { text: plain(unit), standoff: 8 }, range: [0, 1.05 * max || 1] },
      hovermode: "closest",
      dragmode: canZoom ? "zoom" : false,
      uirevision: JSON.stringify([x, y, unit]),
    },
  };
}
