/** What is wrong with the effect, along the foot of the view. */
import { FileQuestion, TriangleAlert } from "lucide-react";
import { ImportReport } from "../import/ImportReport";
import { isObject, pathText, valueAt } from "../model/json";
import { supplyFile } from "../model/opening";
import { dependencies, useEditor } from "../model/store";
import { useStatistics } from "../view/player";
import { MissingFileList } from "./MissingFileList";

function showProblem(): void {
  const { problem, value, selected } = useEditor.getState();
  if (!problem) return;
  const item = problem.path.slice(0, 2);
  const isItem = typeof item[1] === "number" && isObject(valueAt(value, item));
  const hasKey = problem.path.length > 0;
  useEditor.setState({
    selected: isItem ? item : hasKey ? [] : selected,
    focusedKey: hasKey ? problem.path : undefined,
    search: "",
    problemToShow: problem,
  });
  requestAnimationFrame(() =>
    document.querySelector(".inspector .problem")?.scrollIntoView({ block: "center" }),
  );
}

function ErrorBanner() {
  const problem = useEditor((editor) => (editor.problem?.missingFile ? undefined : editor.problem));
  const drawing = useStatistics((now) => now?.error);
  if (!problem && !drawing) return null;
  const { line, column } = problem?.position ?? {};
  return (
    <button className="banner" onClick={showProblem}>
      <TriangleAlert />
      <span>
        <b>{line ? `Line ${line}, column ${column ?? 1}` : pathText(problem?.path ?? [])}</b>{" "}
        {problem?.cause ?? drawing}
      </span>
    </button>
  );
}

function MissingFiles() {
  const { missing } = useEditor(dependencies);
  if (missing.length === 0) return null;
  return (
    <section className="banner missing" aria-label="Missing files">
      <FileQuestion />
      <div>
        <b>{missing.length > 1 ? `${missing.length} files are` : "A file is"} missing.</b> Drop files or their
        folders here. Until then the view has placeholders.
        <MissingFileList files={missing.map((path) => ({ path, label: path }))} onSupply={supplyFile} />
      </div>
    </section>
  );
}

export function Banners() {
  return (
    <div className="banners">
      <ImportReport />
      <MissingFiles />
      <ErrorBanner />
    </div>
  );
}
