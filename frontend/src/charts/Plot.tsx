import type { Data, Layout, PlotDatum } from "plotly.js";
import { useEffect, useEffectEvent, useRef, useState } from "react";

import { Loading } from "@/components/Loading";
import { Notice } from "@/components/Notice";

import { loadPlotly } from "./plotly";
import { useZoom, zoomed } from "./useZoom";

export interface Figure {
  data: Data[];
  layout: Partial<Layout> & { height: number };
}

const CONFIG = { displayModeBar: false, showTips: false, doubleClick: false } as const;
const EVENTS = ["plotly_click", "plotly_doubleclick", "plotly_relayout"];

interface Props {
  figure: Figure;
  onClick?: (point: PlotDatum) => void;
}

/** The one place that talks to Plotly. A figure keeps the reader's zoom while its `uirevision` stays. */
export function Plot({ figure, onClick }: Props) {
  const container = useRef<HTMLDivElement>(null);
  const [plotly, setPlotly] = useState<Awaited<ReturnType<typeof loadPlotly>> | "failed">();
  const [width, setWidth] = useState(0);
  const click = useEffectEvent((point: PlotDatum) => onClick?.(point));
  const { zoom, keep, reset } = useZoom(figure.layout.uirevision);
  const keepZoom = useEffectEvent(keep);
  const resetZoom = useEffectEvent(reset);

  useEffect(() => {
    loadPlotly().then(setPlotly, () => setPlotly("failed"));
  }, []);

  useEffect(() => {
    const element = container.current;
    if (!element || typeof plotly !== "object") return;
    const observer = new ResizeObserver(() => setWidth(element.clientWidth));
    observer.observe(element);
    return () => {
      observer.disconnect();
      // Plotly draws in promises, not all of which it returns, and they throw on a purged plot.
      // They have all settled by the next task.
      setTimeout(() => element.isConnected || plotly.purge(element));
    };
  }, [plotly]);

  useEffect(() => {
    const element = container.current;
    if (!element || typeof plotly !== "object" || !width) return;
    // Plotly writes the reader's zoom into the layout it is given.
    const layout = { ...structuredClone(zoomed(figure.layout, zoom)), width };
    void plotly.react(element, figure.data, layout, CONFIG).then((plot) => {
      for (const event of EVENTS) plot.removeAllListeners(event);
      plot.on("plotly_click", ({ points: [point] }) => point && click(point));
      plot.on("plotly_doubleclick", () => resetZoom());
      plot.on("plotly_relayout", (change) => {
        if (Object.keys(change).some((key) => key.includes(".range["))) keepZoom(plot.layout);
      });
    });
  }, [plotly, figure, width, zoom]);

  if (plotly === "failed")
    return <Notice tone="bad">The chart could not be loaded. Reload the page.</Notice>;
  const style = { height: figure.layout.height, overflow: "hidden" };
  if (!plotly)
    return (
      <div style={style}>
        <Loading>Loading the chart…</Loading>
      </div>
    );
  return <div ref={container} style={style} />;
}
