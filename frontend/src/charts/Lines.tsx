import { useMemo } from "react";

import { useTheme } from "@/theme/useTheme";

import { Chart } from "./Chart";
import type { HeatmapData, Position } from "./heatmapFigure";
import { linesFigure } from "./linesFigure";
import { canZoom, useCompact } from "./useCompact";

interface Props {
  heatmap: HeatmapData;
  title: string;
  unit: string;
  onSelect: (position: Position) => void;
}

export function Lines({ heatmap, title, unit, onSelect }: Props) {
  const [theme, compact] = [useTheme(), useCompact()];
  const figure = useMemo(
    () => linesFigure(heatmap, unit, theme, { canZoom, compact }),
    [heatmap, unit, theme, compact],
  );
  return (
    <Chart
      title={title}
      figure={figure}
      onClick={(point) => onSelect({ row: point.curveNumber, column: point.pointIndex })}
    />
  );
}
