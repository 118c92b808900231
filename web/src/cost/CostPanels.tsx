/** The overdraw view's legend and the table of each emitter's cost, over the view. */
import { Gauge, Layers } from "lucide-react";
import { pathText } from "../model/json";
import { dependencies, useEditor } from "../model/store";
import { IconButton } from "../panels/IconButton";
import { emitterNames } from "./emitterNames";
import { toggleCostTable, toggleOverdraw, useCosts, useCostView, type CostRow } from "./meter";
import { formatTime } from "./timing";
import "./cost.css";

/** The counts that the legend shows, in the colours of app/scene/screen_passes.glsl. */
const LEGEND = [1, 2, 4, 8, 16, 32, 64];
const heatOf = (count: number) => `rgb(${[64, 16, 4].map((step) => Math.min(step * count, 255)).join(" ")})`;

/** The GPU counts no further. */
const MAX_OVERDRAW = 2048;

export function CostButtons() {
  const { overdraw, table } = useCostView();
  return (
    <>
      <IconButton label="Overdraw" shortcut="O" icon={Layers} pressed={overdraw} onClick={toggleOverdraw} />
      <IconButton
        label="Cost of each emitter"
        shortcut="P"
        icon={Gauge}
        pressed={table}
        onClick={toggleCostTable}
      />
    </>
  );
}

function OverdrawLegend() {
  const now = useCosts(({ overdraw }) => overdraw);
  if (!now) return null;
  const figures = [
    ["Mean", now.mean.toFixed(2), "Quads over each pixel that the effect covers"],
    ["Worst", `${now.worst}${now.worst >= MAX_OVERDRAW ? "+" : ""}`, "Quads over the busiest pixel"],
    ["Screens", now.screens.toFixed(2), "How many times the effect's pixels would fill this view"],
  ];
  return (
    <section className="overdraw" aria-label="Overdraw figures">
      <h3>Quads over each pixel</h3>
      <ul>
        {LEGEND.map((count) => (
          <li key={count} style={{ borderColor: heatOf(count) }}>
            {count === LEGEND.at(-1) ? `${count}+` : count}
          </li>
        ))}
      </ul>
      <dl>
        {figures.map(([name, value, meaning]) => (
          <div key={name} title={meaning}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

function Cells({ row: { particles, quads, time }, longest }: { row: CostRow; longest?: number }) {
  const share = time && longest ? `${(100 * time.mean) / longest}%` : 0;
  return (
    <>
      <td>{particles.toLocaleString("en")}</td>
      <td>{quads.toLocaleString("en")}</td>
      <td
        className="time"
        style={{ backgroundSize: `${share} 70%` }}
        title={time && `${time.mean.toFixed(1)} ± ${time.error.toFixed(1)} µs`}
      >
        {time ? formatTime(time) : "–"}
      </td>
    </>
  );
}

function CostTable() {
  const table = useCosts((costs) => costs.table);
  const files = useEditor(dependencies);
  const hidden = useEditor((editor) => editor.hidden);
  const selected = useEditor((editor) => pathText(editor.selected));
  if (!table) return null;
  const { emitters, whole, frames, tick } = table;
  const names = emitterNames(files, hidden, emitters.length);
  const longest = Math.max(0, ...emitters.map(({ time }) => time?.mean ?? 0));
  return (
    <section className="costs" aria-label="Cost">
      <div>
        <table>
          <thead>
            <tr>
              <th>Emitter</th>
              <th>Particles</th>
              <th>Quads</th>
              <th>CPU µs</th>
            </tr>
          </thead>
          <tbody>
            {emitters.map((row, at) => {
              const { name, item } = names[at] ?? { name: `emitter ${at + 1}`, item: [] };
              return (
                <tr
                  key={at}
                  data-selected={pathText(item) === selected || undefined}
                  onClick={() => useEditor.setState({ selected: item })}
                >
                  <th scope="row">
                    <button aria-label={`Select ${name}`} title={name}>
                      {name}
                    </button>
                  </th>
                  <Cells {...{ row, longest }} />
                </tr>
              );
            })}
          </tbody>
          <tfoot>
            <tr>
              <th scope="row">All, with sorting</th>
              <Cells row={whole} />
            </tr>
          </tfoot>
        </table>
      </div>
      <small>
        {frames > 0
          ? `Mean of ${frames.toLocaleString("en")} frames, on a clock with ${Math.round(1000 * tick).toLocaleString("en")} µs steps.`
          : "Play the effect to time it."}
      </small>
    </section>
  );
}

export function CostPanels() {
  return (
    <div className="cost-panels">
      <OverdrawLegend />
      <CostTable />
    </div>
  );
}
