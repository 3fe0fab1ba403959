import { Choice, optionsOf, Slider } from "@/components/Choice";

import { MOST_FACETS } from "./slice";
import type { SweepViewState } from "./useSweepView";

const isQuantity = (label: string) => /^\d+( \w*B)?$/.test(label);

export function SweepControls({ view, lines }: { view: SweepViewState; lines?: boolean }) {
  const { x, y, selectors } = view.slice;
  if (!x || !y) return null;
  const facets = selectors.filter(({ options }) => options.length <= MOST_FACETS);
  return (
    <>
      <Choice
        name={lines ? "Lines" : "Rows"}
        value={y.name}
        options={view.axes}
        onChange={view.setY}
      />
      <Choice
        name={lines ? "Along" : "Columns"}
        value={x.name}
        options={view.axes}
        onChange={view.setX}
      />
      {facets.length > 0 && (
        <Choice
          name="Facets"
          value={view.facet?.name ?? ""}
          options={[{ name: "", title: "None" }, ...facets.map(({ axis }) => axis)]}
          onChange={view.setFacet}
        />
      )}
      {selectors.map(({ axis, options, value }) => {
        const Control = options.length > 1 && options.every(isQuantity) ? Slider : Choice;
        return (
          axis !== view.facet && (
            <Control
              key={axis.name}
              name={axis.title}
              value={value}
              options={optionsOf(options)}
              onChange={(chosen) => view.setSelector(axis.name, chosen)}
            />
          )
        );
      })}
    </>
  );
}
