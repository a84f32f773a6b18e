// The layers, and each search of `compare`, in the playback.
import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { foundText } from "../../../render/path.ts";
import { boardOf } from "../../../render/scene.ts";
import { count, grouped } from "../../../solvers/engine/text.ts";
import { prefersCalm } from "../../board/motion.ts";
import { Playback } from "../../playback/playback.ts";
import type { Status } from "../../playback/timelines.ts";
import type { Watch } from "../state/watch.ts";
import { Button, Figures, Message, searchNews, useKeys } from "./widgets.tsx";

const NAMES: Readonly<Record<string, string>> = {
  bfs: "Breadth-first",
  astar: "A*",
  greedy: "Greedy",
  iddfs: "Iterative deepening",
  idastar: "IDA*",
  bidirectional: "From both ends",
};

/** Elements that the playback draws itself, since `toHtml`'s page has it too. */
function Hosted(
  { parts, hidden }: { parts: Element[]; hidden?: boolean },
): VNode {
  const host = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => host.current!.append(...parts), []);
  return <div ref={host} class="hosted" hidden={hidden} />;
}

export function WatchScreen({ watch }: { watch: Watch }): VNode {
  const { space, search, solvers, playback: { data } } = watch;
  const playback = useMemo(() => new Playback(boardOf(space)), []);
  const { stage, status, controls, filter, legend } = playback;
  const [counts, setCounts] = useState<Status["counts"]>(undefined);
  const hasSteps = Boolean(data?.numbers.length);
  useLayoutEffect(() => {
    if (!hasSteps) return;
    playback.onStatus = ({ counts }) => setCounts(counts);
    // Where motion is unwanted, it opens on the result.
    playback.showSearch(data!, { position: Infinity });
    if (!prefersCalm()) playback.toggle();
    return () => playback.pause();
  }, [data]);
  useKeys((event) => playback.onKey(event));
  useKeys((event) => playback.onKey(event), "keyup");
  const waiting = searchNews(solvers.help, "This") ??
    { text: data ? "There is no state to search from." : "Searching…" };
  const figure = (name: string, value?: number) => ({
    name,
    text: value === undefined ? value : grouped(value),
  });
  return (
    <>
      <Figures
        step={figure(search ? "Expanded" : "Layer", counts?.number)}
        reached={figure("States reached", counts?.reached)}
        frontier={figure("Frontier", counts?.frontier)}
      />
      <Hosted parts={[stage]} />
      <div class="panel">
        {!hasSteps && <Message {...waiting} />}
        <Hosted parts={[status]} hidden={!hasSteps} />
        <Hosted parts={[controls, filter]} />
        <Race watch={watch} />
        <Hosted parts={[legend]} />
      </div>
    </>
  );
}

function Race({ watch }: { watch: Watch }): VNode {
  const { space, layers, race: { rows = [], done } } = watch;
  // One search that is far behind would flatten the bars of the rest.
  const most = Math.max(...rows.map(({ expanded }) => expanded));
  const full = Math.min(2 * rows[0]?.expanded, most);
  const row = (
    search: string,
    label: string,
    outcome = "",
    share = 0,
  ): VNode => (
    <Button
      key={search}
      label={label}
      aria-pressed={search === watch.search}
      style={{ "--share": Math.min(1, share) }}
      run={() => watch.search = search}
    >
      <small>{outcome}</small>
    </Button>
  );
  const searches = rows.map((report) => {
    const { name, expanded, peakFrontier } = report;
    const work = `${grouped(expanded)} expanded, peak frontier ${
      grouped(peakFrontier)
    }`;
    const label = name === "bfs" && !space.isUniform
      ? "Cheapest first"
      : NAMES[name];
    return row(
      name,
      label,
      `${foundText(report, space)}\n${work}`,
      expanded / full,
    );
  });
  const states = layers && count(layers.reached.at(-1) ?? 0, "state") +
      (layers.isWhole ? "" : ", then out of budget");
  const news = searchNews(watch.solvers.figures, "Comparing the searches");
  return (
    <div class="race" role="group" aria-label="Searches">
      {row("", "All layers", states)}
      {searches}
      {news
        ? <Message {...news} />
        : !done && <p class="note">Running the searches…</p>}
    </div>
  );
}
