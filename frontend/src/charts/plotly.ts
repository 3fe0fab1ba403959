import type { Layout } from "plotly.js";

import type { Theme } from "@/theme/useTheme";

/** Plotly is most of the UI's weight, so it is fetched on first use. Text is measured once fonts are in. */
export async function loadPlotly() {
  const [module] = await Promise.all([
    import("plotly.js-cartesian-dist-min"),
    document.fonts.ready,
  ]);
  return module.default;
}

/** Plotly reads tags in every label; this keeps text as text. */
export const plain = (text: string) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

export function themedLayout({ token }: Theme, size = 12): Partial<Layout> {
  return {
    paper_bgcolor: token("surface"),
    plot_bgcolor: token("surface"),
    font: { family: token("sans"), size, color: token("muted") },
    hoverlabel: {
      align: "left",
      bgcolor: token("surface"),
      bordercolor: token("line-strong"),
      font: { family: token("sans"), size: 12, color: token("text") },
    },
    showlegend: false,
  };
}
