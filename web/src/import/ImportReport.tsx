/** What an import converted, what it lacks and what it warned of. */
import { CloseButton, Notification } from "@mantine/core";
import { useDebouncedCallback } from "@mantine/hooks";
import { FileInput } from "lucide-react";
import { useState } from "react";
import { NumberField } from "../controls/NumberField";
import { rescaleImport, supplyImport } from "../model/opening";
import { baseName } from "../model/paths";
import { useEditor } from "../model/store";
import { IconButton } from "../panels/IconButton";
import { MissingFileList } from "../panels/MissingFileList";
import { formatOf, useImporting } from "./state";
import type { Origin } from "./types";
import "./import.css";

function useReport() {
  const id = useEditor(({ project }) => project.id);
  const origin = useEditor(({ project }) => project.origin);
  const ofModels = useEditor(({ project }) => project.modelWarnings);
  const warnings = [...(origin?.warnings ?? []), ...(ofModels ?? [])];
  const shown = useImporting(({ reportFor }) => reportFor === id);
  const toggle = () => useImporting.setState({ reportFor: shown ? undefined : id });
  return origin || warnings.length > 0 ? { origin, warnings, shown, toggle } : undefined;
}

export function ImportReportButton() {
  const report = useReport();
  if (!report) return null;
  return <IconButton label="Import report" icon={FileInput} pressed={report.shown} onClick={report.toggle} />;
}

function Scale({ scale }: { scale: number }) {
  const [typed, setTyped] = useState<number>();
  const apply = useDebouncedCallback((value: number) => {
    void rescaleImport(value).then(() => setTyped((now) => (now === value ? undefined : now)));
  }, 400);
  return (
    <div className="import-scale">
      Scale
      <NumberField
        label="Import scale"
        value={typed ?? scale}
        limits={{ min: 0.00001, max: 100000, whole: false }}
        strict
        unit="m"
        onChange={(value) => {
          setTyped(value);
          apply(value);
        }}
      />
      for each unit or pixel of the original
    </div>
  );
}

function Source({ origin: { path, effectName, scale, absent } }: { origin: Origin }) {
  const name = useEditor(({ project }) => project.name);
  const wanted = absent.flatMap(({ path, label }) => (label ? [{ path, label }] : []));
  return (
    <>
      <p>
        <b>
          Converted from {effectName && `${effectName} in `}
          {baseName(path)}.
        </b>{" "}
        Saving writes a Mote effect, {name}.json, and never{" "}
        {formatOf(path) ? "the original format" : "the model"}.
      </p>
      <Scale scale={scale} />
      {wanted.length > 0 && (
        <section className="missing" aria-label="Not found">
          <b>Not found.</b> Drop the files or their folder here. Your edits will stay.
          <MissingFileList files={wanted} onSupply={supplyImport} />
        </section>
      )}
    </>
  );
}

export function ImportReport() {
  const report = useReport();
  if (!report?.shown) return null;
  const { origin, warnings, toggle } = report;
  return (
    <section className="banner import-report" aria-label="Import">
      <FileInput />
      <div tabIndex={0}>
        {origin && <Source origin={origin} />}
        {warnings.length > 0 && (
          <section className="warnings" aria-label="Warnings">
            <b>{warnings.length > 1 ? `${warnings.length} warnings` : "1 warning"}</b>
            <ul>
              {warnings.map((warning, at) => (
                <li key={at}>{warning}</li>
              ))}
            </ul>
          </section>
        )}
      </div>
      <CloseButton size="sm" aria-label="Close the import report" onClick={toggle} />
    </section>
  );
}

export function ImportProgress() {
  const running = useImporting((importing) => importing.running);
  if (!running) return null;
  return (
    <Notification
      className="import-progress"
      role="status"
      loading
      withBorder
      closeButtonProps={{ "aria-label": "Stop converting" }}
      onClose={running.cancel}
    >
      Converting {running.name}…
    </Notification>
  );
}
