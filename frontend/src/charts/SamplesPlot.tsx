import { useMemo } from "react";

import { timeUnit } from "@/format/units";
import { useTheme } from "@/theme/useTheme";

import { type Figure, Plot } from "./Plot";
import { themedLayout } from "./plotly";

/** Times in the order taken, about their median, so that drift and outliers show. */
export function SamplesPlot({ seconds, median }: { seconds: number[]; median: number }) {
  const theme = useTheme();
  const figure = useMemo((): Figure => {
    const [unit, factor] = timeUnit(median);
    const level = median / factor;
    return {
      data: [
        {
          type: "scatter",
          mode: "markers",
          y: seconds.map((sample) => sample / factor),
          marker: { size: 5, color: theme.token("accent") },
          hoverinfo: "y",
        },
      ],
      layout: {
        ...themedLayout(theme),
        height: 96,
        margin: { t: 6, r: 0, b: 6, l: 0 },
        xaxis: { visible: false, fixedrange: true },
        yaxis: {
          ticksuffix: ` ${unit} `,
          nticks: 4,
          automargin: true,
          fixedrange: true,
          zeroline: false,
          gridcolor: theme.token("line"),
          tickfont: { size: 11 },
        },
        shapes: [
          {
            type: "line",
            xref: "paper",
            x0: 0,
            x1: 1,
            y0: level,
            y1: level,
            line: { width: 1, dash: "dot", color: theme.token("text") },
          },
        ],
      },
    };
  }, [seconds, median, theme]);
  return (
    <div role="img" aria-label="The samples' times, in the order taken">
      <Plot figure={figure} />
    </div>
  );
}
