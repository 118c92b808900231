import "@fontsource-variable/inter/wght.css";
import "@mantine/core/styles.css";
import "./styles/page.css";
import "./styles/controls.css";
import "./styles/easing.css";
import "./styles/tree.css";
import "./styles/timeline.css";

import { MantineProvider } from "@mantine/core";
import { createRoot } from "react-dom/client";
import { App } from "./App";
import { Engine } from "./engine/engine";
import { convertInWorker } from "./import/inWorker";
import { useImporting } from "./import/state";
import { startAutosave, reopenDraft } from "./model/drafts";
import { notify } from "./model/notices";
import { openLink } from "./model/opening";
import { readSchema } from "./model/schema";
import { useEditor } from "./model/store";
import { startNewEffect } from "./panels/Gallery";
import { theme } from "./theme";
import { Player } from "./view/player";

const root = createRoot(document.getElementById("app") as HTMLElement);

async function start(): Promise<void> {
  const canvas = document.createElement("canvas");
  canvas.addEventListener("webglcontextlost", () =>
    notify("The browser stopped the view. Reload: your work is kept.", "bad"),
  );
  const engine = await Engine.start(canvas);
  useEditor.setState({ shape: readSchema(engine.schema()) });
  useImporting.setState({ formats: IMPORT_FORMATS, convert: convertInWorker });
  useEditor.subscribe(({ project }) => (document.title = `${project.name} · Mote`));
  startAutosave();
  addEventListener("hashchange", openLink);
  if (!openLink() && !(await reopenDraft().catch(() => false))) {
    startNewEffect();
    useEditor.setState({ galleryOpen: true });
  }
  root.render(
    <MantineProvider theme={theme} forceColorScheme="dark">
      <App player={new Player(engine, canvas)} />
    </MantineProvider>,
  );
}

start().catch((error: unknown) =>
  root.render(<p className="failure">The editor could not start. {String(error)}</p>),
);
