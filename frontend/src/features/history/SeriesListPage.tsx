import { ChartLine } from "lucide-react";
import { Link, useSearchParams } from "react-router";

import { DataTable } from "@/components/DataTable";
import { Empty } from "@/components/Empty";
import { PageHeader } from "@/components/PageHeader";
import { Pending } from "@/components/Pending";
import { formatFigure, formatMoment } from "@/format/units";

import { nameBranch, namePoint, SCOPES, workOf } from "./describe";
import { ChoiceFilter, CipherFilter, FacetFilter, useModeFilter } from "./Filters";
import { HistoryTabs } from "./HistoryTabs";
import { useSeriesList } from "./queries";

export function SeriesListPage() {
  const [search] = useSearchParams();
  const { mode, modes } = useModeFilter();
  const query = useSeriesList({
    cipher: search.get("cipher"),
    device: search.get("device"),
    variant: search.get("variant"),
    mode,
    scope: SCOPES.find((scope) => scope === search.get("scope")),
  });
  const series = query.data?.pages.flatMap((page) => page.items);
  return (
    <>
      <PageHeader title="Trends" actions={<HistoryTabs />}>
        A series is one configuration on one device model, followed from run to run.
      </PageHeader>
      <div className="filters" role="search">
        <CipherFilter />
        <FacetFilter name="device" />
        <FacetFilter name="variant" />
        <ChoiceFilter name="mode" options={modes} />
        <ChoiceFilter name="scope" options={SCOPES} />
      </div>
      {!series && <Pending what="the series" queries={[query]} />}
      {series?.length === 0 && (
        <Empty icon={ChartLine} title={search.size ? "No series matches" : "No series yet"}>
          <p>Every benchmark that succeeds on real hardware adds its points here.</p>
        </Empty>
      )}
      {Boolean(series?.length) && (
        <div className="card">
          <DataTable
            label="Series"
            of={["Series", "Device", "Runs", "Latest Gbps", "Best Gbps", "Latest run"]}
            figures={["Runs", "Latest Gbps", "Best Gbps", "Latest run"]}
          >
            {series?.map(({ configuration, ...item }) => (
              <tr key={item.id}>
                <td className="roomy">
                  <Link to={`/trends/${item.id}`}>{namePoint(configuration)}</Link>
                  <div className="muted small">{workOf(configuration)}</div>
                </td>
                <td className="roomy">
                  {item.device}
                  <div className="muted small">{configuration.engine}</div>
                </td>
                <td className="figure">{item.runs.toLocaleString("en")}</td>
                <td className="figure">
                  {formatFigure(item.last_gbps)}
                  <div className="muted small">{nameBranch(item.last_branch)}</div>
                </td>
                <td className="figure">{formatFigure(item.best_gbps)}</td>
                <td className="figure muted">{formatMoment(item.last_at)}</td>
              </tr>
            ))}
          </DataTable>
        </div>
      )}
      {query.hasNextPage && (
        <button
          className="button"
          disabled={query.isFetchingNextPage}
          onClick={() => void query.fetchNextPage()}
        >
          Show more
        </button>
      )}
    </>
  );
}
