import "@fontsource-variable/inter/wght.css";
import "@mantine/core/styles.css";
import "./styles/page.css";
import "./styles/controls.css";

import { MantineProvider } from "@mantine/core";
import { createRoot } from "react-dom/client";
import { App } from "./App";
import { Engine } from "./engine/engine";
import { keepDrafts, reopenDraft } from "./model/drafts";
import { readSchema } from "./model/schema";
import { tell, useEditor } from "./model/store";
import { openLink } from "./model/transfer";
import { startFromNothing } from "./panels/Gallery";
import { theme } from "./theme";
import { Player } from "./view/player";

const root = createRoot(document.getElementById("app") as HTMLElement);

async function start(): Promise<void> {
  const canvas = document.createElement("canvas");
  canvas.addEventListener("webglcontextlost", () =>
    tell("The browser stopped the view. Reload: your work is kept.", true),
  );
  const engine = await Engine.start(canvas);
  useEditor.setState({ shape: readSchema(engine.schema()) });
  useEditor.subscribe(({ project }) => (document.title = `${project.name} · Mote`));
  keepDrafts();
  addEventListener("hashchange", openLink);
  if (!openLink() && !(await reopenDraft().catch(() => false))) {
    startFromNothing();
    useEditor.setState({ choosing: true });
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
